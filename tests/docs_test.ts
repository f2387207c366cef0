import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { FLAGS } from "../host/cli/flags.ts";
import { record, replay, start } from "../mod.ts";
import { walker } from "./fixtures/walker.ts";
import {
  commandTest,
  execute,
  folder,
  mod,
  root,
  runAll,
  testWith,
  typeCheck,
} from "./support/system.ts";

const pages = [
  "README.md",
  ...readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md")).map((name) =>
    `docs/${name}`
  ),
];
const read = (file) => Deno.readTextFileSync(join(root, file));
const blocks = (language) =>
  pages.flatMap((page) =>
    [...read(page).matchAll(/^```(\w+)\n([^]*?)^```/gm)].filter(([, kind]) => kind === language)
      .map((found) => found[2])
  );

/** A block with no import is the body of a `setup`. */
function programOf(code) {
  if (code.startsWith("import")) return code.replaceAll('"./', `"${new URL(".", mod)}`);
  return `import { bounce, collide, ease, hsv, integrate, run, rx, simulation, slide } from "${mod}";
    await run(simulation({}, (sim) => {\n${code}}));`;
}

commandTest("every program in the manual type-checks and runs", async () => {
  using dir = folder();
  const files = blocks("ts").map((code, n) => dir.write(`${n}.ts`, programOf(code)));
  await typeCheck(dir, files);
  // The search for a threshold is run, and its result checked, among the tests of sweeps.
  const others = files.filter((file) => !/const threshold/.test(Deno.readTextFileSync(file)));
  await runAll(dir, others, ["--out", "a.png", "--ticks", "90"]);
});

/** A command of the manual's as the test runs it. */
function toRun(line) {
  // Windows and served pages have tests of their own, so here they run with no display.
  const command = /--out|--headless/.test(line)
    ? line
    : `${line.replace(/ --web| +#.*/g, "")} --headless`;
  if (!line.includes("--sweep")) return command;
  // So do the results of sweeps, so here each has two short runs for each setting.
  const short = command.replace(/--repeats \d+/, "--repeats 2").replace(/ --seconds \d+/, "");
  return `${short} --ticks 30${line.includes("--workers") ? "" : " --workers 1"}`;
}

testWith(
  ["ffmpeg"],
  "every command in the manual that runs an example succeeds",
  async () => {
    using dir = folder();
    for (const name of readdirSync(root)) Deno.symlinkSync(join(root, name), dir.file(name));
    const env = {
      PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
      SLURM_ARRAY_TASK_ID: "2",
      SLURM_CPUS_PER_TASK: "2",
    };
    for (
      const line of blocks("sh").join("").split("\n").filter((line) => /examples\//.test(line))
    ) {
      const command = toRun(line);
      const { code, err } = await execute("sh", ["-c", command], { cwd: dir.path, env });
      assert.equal(code, 0, `${command}\n${err}`);
    }
  },
);

Deno.test("the manual's links lead somewhere, and it has every page, flag and example", () => {
  for (const page of pages) {
    for (const [, target] of read(page).matchAll(/\]\(([^)#]+)/g)) {
      assert.ok(existsSync(join(root, dirname(page), target)), `${page} links to ${target}`);
    }
  }
  const examples = readdirSync(join(root, "examples")).filter((name) => name.endsWith(".ts"));
  for (const name of [...pages.slice(1), ...examples]) {
    assert.ok(read("README.md").includes(`${name})`), name);
  }
  for (const flag of Object.keys(FLAGS)) {
    assert.ok(read("docs/command-line.md").includes(`--${flag}`), flag);
  }
});

Deno.test("the manual's recording replays, and is of the version that is written now", () => {
  const [text] = blocks("jsonl"), versionOf = (text) => JSON.parse(text.split("\n")[0]).version;
  using again = replay(walker, text);
  again.step(again.length);
  using fresh = start(walker);
  assert.deepEqual([again.stats.ticks, versionOf(text)], [10, versionOf(record(fresh).text())]);
});
