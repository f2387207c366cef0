// Runs every benchmark, or those whose names begin with an argument. Each gets its own process.

import { cpus } from "node:os";

const groups = await Promise.all([
  import("./drawing.ts"),
  import("./drawing_cliffs.ts"),
  import("./page_gpu.ts"),
  import("./crowds.ts"),
  import("./window.ts"),
  import("./export.ts"),
  import("./features.ts"),
  import("./sweeps.ts"),
  import("./agents.ts"),
  import("./cliffs.ts"),
  import("./games.ts"),
  import("./scripts.ts"),
  import("./ways.ts"),
  import("./edits.ts"),
]);
const jobs: Record<string, () => unknown> = Object.assign({}, ...groups.map((group) => group.jobs));

if (Deno.args[0] === "--job") await jobs[Deno.args[1]]();
else {
  const wanted = (name: string) => Deno.args.some((arg) => name.startsWith(arg));
  const names = Object.keys(jobs).filter((name) => Deno.args.length === 0 || wanted(name));
  if (names.length === 0) throw new Error(`The benchmarks are: ${Object.keys(jobs).join(", ")}`);
  console.log(`Deno ${Deno.version.deno}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  for (const name of names) {
    const args = ["run", "-A", import.meta.url, "--job", name];
    const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
    if (!success) Deno.exitCode = 1;
  }
}
