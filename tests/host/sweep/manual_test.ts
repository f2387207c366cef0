// The recipes of docs/sweeps.md, as they are printed there.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { lab } from "../../support/sweeps.ts";
import { bytesFrom, deno, execute, root, testWith, textFrom } from "../../support/system.ts";

const manual = Deno.readTextFileSync(`${root}/docs/sweeps.md`);
const blockWith = (text) =>
  [...manual.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code)
    .find((code) => code.includes(text));
const PATH = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;

Deno.test("the script finds the threshold of percolation at three sizes", async () => {
  using dir = lab();
  const script = dir.write("find.ts", blockWith("threshold").replaceAll('"./', `"file://${root}/`));
  const { out, err } = await deno(["run", "-A", script]);
  const found = out.trim().split("\n").map((line) => Number(line.split(" ")[1]));
  assert.equal(found.length, 3, err);
  for (const threshold of found) assert.ok(Math.abs(threshold - 0.5927) < 0.005, out);
});

Deno.test("the code in the study is that of its example", () => {
  const example = Deno.readTextFileSync(`${root}/examples/study/outbreak.ts`);
  const page = Deno.readTextFileSync(`${root}/docs/study.md`);
  const lines = page.match(/(?<=^```typescript\n)[^]*?(?=^```)/gm).join("").split("\n");
  for (const line of lines) assert.ok(example.includes(line), line);
});

Deno.test("a finished sweep is drawn from its rows", async () => {
  using dir = lab();
  const command = blockWith("later.svg").replace("examples/", `${root}/examples/`)
    .replace("--repeats 10", "--repeats 2 --ticks 5 --workers 1");
  const shell = (script) => execute("sh", ["-ec", script], { cwd: dir.path, env: { PATH } });
  await shell(command.replace(/--resume.*/, ""));
  assert.match((await shell(command)).err, /^Reusing 18 of 18 runs/);
  assert.match(dir.read("later.svg"), /^<\?xml|^<svg/);
});

Deno.test("the Slurm script names its interpreter, does its shard, and resumes it when it is queued again", async () => {
  using dir = lab();
  assert.match(blockWith("#SBATCH"), /^#!\/bin\/sh\n#SBATCH/);
  Deno.chmodSync(
    dir.write("job", blockWith("#SBATCH").replace("examples/", `${root}/examples/`)),
    0o755,
  );
  const env = { PATH, SLURM_ARRAY_TASK_ID: "2", SLURM_CPUS_PER_TASK: "1" };
  const job = () => execute(dir.file("job"), [], { cwd: dir.path, env });
  assert.equal((await job()).err, "");
  assert.equal(dir.column("part2.csv", "run"), "2,6,10");
  const whole = dir.read("part2.csv");
  dir.write("part2.csv", whole.slice(0, -10));
  assert.match((await job()).err, /^Reusing 2 of 3 runs/);
  assert.equal(dir.read("part2.csv"), whole);
});

/** The command of an ssh client whose server, with keys of its own, logs in to `home`. */
async function sshTo(home, dir) {
  for (const key of ["host", "user"]) {
    await bytesFrom("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", dir.file(key)]);
  }
  const { denoDir } = JSON.parse(await textFrom(Deno.execPath(), ["info", "--json"]));
  dir.write("known", `there ${dir.read("host.pub")}`);
  dir.write(
    "login",
    `export HOME="${home}" PATH="${PATH}" DENO_DIR="${denoDir}"
    cd && eval "$SSH_ORIGINAL_COMMAND"`,
  );
  const server = dir.write(
    "sshd_config",
    `HostKey ${dir.file("host")}
    AuthorizedKeysFile ${dir.file("user.pub")}
    AuthenticationMethods publickey
    KexAlgorithms curve25519-sha256
    StrictModes no
    ForceCommand sh ${dir.file("login")}\n`,
  );
  // The client starts a server on a pipe for each login, so no port is needed.
  const client = dir.write(
    "ssh_config",
    `Host *
    ProxyCommand /usr/sbin/sshd -i -E ${dir.file("log")} -f ${server}
    HostKeyAlias there
    IdentityFile ${dir.file("user")}
    IdentityAgent none
    UserKnownHostsFile ${dir.file("known")}
    BatchMode yes\n`,
  );
  return `ssh -F ${client}`;
}

testWith(
  ["parallel", "rsync", "ssh", "/usr/sbin/sshd"],
  "shards that GNU parallel runs over ssh come back, leave nothing there, and join up",
  async () => {
    using keys = lab(), there = lab(), here = lab();
    const setup = `const size = sim.param("size", 1).value;
      sim.measure("walk", sim.model(0, (at) => at + size * sim.random.normal()));`;
    here.program(setup, { ticks: 20 }, "model.ts");
    const env = { PATH, PARALLEL_SSH: await sshTo(there.path, keys), PARALLEL_HOME: keys.path };
    const shell = (script) => execute("sh", ["-ec", script], { cwd: here.path, env });
    // One shard for each machine is enough, and saves many logins.
    const recipe = blockWith("--sshlogin").replace("seq 4", "seq 2").replace("{}/4", "{}/2")
      .replace("--repeats", "--workers 1 --every 4 --repeats");
    const { code, err } = await shell(recipe);
    assert.equal(code, 0, err);
    assert.match(keys.read("log"), /Accepted publickey/);
    assert.deepEqual(
      readdirSync(there.path, { recursive: true }).filter((name) => /\.(csv|ts)$/.test(name)),
      [],
    );

    const whole = recipe.match(/deno run.*(?= --shard)/)[0];
    await shell(`${whole} --out whole.csv`);
    assert.equal(here.read("joined.csv"), here.read("whole.csv"));
    assert.match((await shell(`${whole} --resume --out joined.csv`)).err, /^Reusing 12 of 12 runs/);
  },
);
