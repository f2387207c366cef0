import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { save, simulation } from "../mod.ts";
import { openTab } from "./support/browser.ts";
import { DESKTOP, desktop } from "./support/desktop.ts";
import { exported, heavy } from "./support/heavy_export.ts";
import { decode, rgb } from "./support/pictures.ts";
import { once, sharedFolder } from "./support/shared.ts";
import {
  bytesFrom,
  deno,
  example,
  execute,
  folder,
  launchDeno,
  mod,
  root,
  serve,
  testWith,
  until,
} from "./support/system.ts";

const programFrom = (library) =>
  `import { run, rx, simulation } from "${library}";
  const dot = simulation({ width: 40, height: 40 }, (sim) => {
    const time$: rx.Observable<number> = sim.time$.pipe(rx.delay(100));
    sim.view(time$, (pen, time) => pen.circle(0, 0, Math.min(100 * time, 9), "red"));
    sim.measure("time", time$);
  });
  if (import.meta.main) await run(dot);`;

/** A program in `dir` type-checks, and makes a picture, a sweep and a page that works. */
async function doesItsJobs(dir, library) {
  dir.write("main.ts", programFrom(library));
  for (
    const args of [
      "--check main.ts --out a.png",
      "main.ts --repeats 2 --out a.csv",
      "main.ts --out a.html",
    ]
  ) {
    const { code, err } = await deno(["run", "-A", ...args.split(" ")], { cwd: dir.path });
    assert.equal(code, 0, err);
  }
  assert.deepEqual(rgb(await decode(dir.file("a.png")), 20, 20), [255, 0, 0]);
  assert.match(dir.read("a.csv"), /^2,1,9\.9,/m);
  await using page = await openTab(pathToFileURL(dir.file("a.html")).href, { offline: true });
  await until("the page shows it", async () => await page.colourAt(0.5, 0.5) === "255,0,0");
}

testWith(["convert", "chromium"], "it works when imported by URL", async () => {
  await using server = serve();
  using dir = folder();
  await doesItsJobs(dir, `${server.url}/mod.ts`);
});

testWith(["convert", "chromium", "git"], "it works when cloned from a git URL", async () => {
  using dir = folder();
  await bytesFrom("git", ["clone", "--quiet", pathToFileURL(root).href, dir.file("glowworm")]);
  await doesItsJobs(dir, "./glowworm/mod.ts");
});

async function install(dir, name) {
  const args = ["install", "--no-audit", "--prefer-offline", name];
  const { code, err } = await execute("npm", args, { cwd: dir.path });
  assert.equal(code, 0, err);
}

/** A project in which the toolkit is installed from its tarball. */
const project = once(async () => {
  const dir = sharedFolder();
  const pack = ["pack", "--allow-dirty", "--no-source-maps", "--output", dir.file("g.tgz")];
  const { code, err } = await deno(pack, { cwd: root });
  assert.equal(code, 0, err);
  dir.write("package.json", '{ "type": "module" }');
  await install(dir, "./g.tgz");
  return dir;
});

testWith(["convert", "chromium", "npm"], "it works when installed from its tarball", async () => {
  await doesItsJobs(await project(), "@glowworm/glowworm");
});

testWith(["npm"], "an export's thread starts when the library is a package", async () => {
  const dir = await project();
  dir.write("main.ts", heavy("@glowworm/glowworm"));
  assert.ok((await exported(dir, "a.gif", 2)).sent > 0);
});

testWith(["npm"], "as a package it says what to install, and then loads sounds", async () => {
  const dir = await project();
  await save(simulation({}, () => {}), dir.file("a.wav"), { seconds: 0.1 });
  dir.write("a.ts", 'import { loadSound } from "@glowworm/glowworm"; await loadSound("a.wav");');
  const complaint = async () => (await deno(["run", "-A", "a.ts"], { cwd: dir.path })).err;
  const [, wanted] = (await complaint()).match(/needs npm install (\S+)\./);
  await install(dir, wanted);
  assert.equal(await complaint(), "");
});

testWith(
  [...DESKTOP, "ffmpeg"],
  "each host runs with the permissions that the manual gives it",
  async () => {
    const manual = Deno.readTextFileSync(`${root}/docs/installing.md`);
    const rows = [...manual.matchAll(/^\| [^|]+\| `(--[^`]+)` +\| (?:`([^`]+)`|none) +\|$/gm)];
    assert.equal(rows.length, 8);
    await using x = await desktop();
    for (const [, args, permissions = ""] of rows) {
      using dir = folder();
      const command = `run ${permissions} ${example("pong")} ${args}`.split(/ +/);
      await using running = launchDeno(command, { cwd: dir.path, env: x.env });
      if (args === "--web") {
        await until("it serves", () => running.out || running.err), running.kill("SIGINT");
      }
      assert.deepEqual([args, (await running.done).code, running.err], [args, 0, ""]);
    }
  },
);

testWith(
  ["convert", "/usr/lib/python3/dist-packages/jupyter_client"],
  "a Jupyter notebook shows a frame as a picture",
  async () => {
    using dir = folder();
    const kernel = {
      argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
      display_name: "Deno",
    };
    Deno.mkdirSync(dir.file("kernels/deno"), { recursive: true });
    dir.write("kernels/deno/kernel.json", JSON.stringify(kernel));
    const cell = `import { simulation, start } from "${mod}";
    await start(simulation({ width: 4, height: 4, background: "teal" }, () => {})).frame()`;
    // The kernel may say that it is idle before it sends the result, so this waits for the result.
    const client = `import sys, jupyter_client.manager as m
with m.run_kernel(kernel_name="deno") as client:
    client.execute(sys.argv[1])
    while (got := client.get_iopub_msg(timeout=60))["msg_type"] not in ("execute_result", "error"):
        pass
print(got["content"].get("data", {}).get("image/png") or sys.exit(got["content"]), end="")`;
    const { out, err } = await execute("/usr/bin/python3", ["-c", client, cell], {
      cwd: dir.path,
      env: { JUPYTER_PATH: dir.path },
    });
    assert.ok(out, err);
    Deno.writeFileSync(dir.file("shown.png"), Buffer.from(out, "base64"));
    assert.deepEqual(rgb(await decode(dir.file("shown.png")), 1, 1), [0, 128, 128]);
  },
);
