// Runs an earlier release, from the folder that is its argument. It answers each line of JSON with
// the milliseconds of so many runs of an example, or of so many frames of a scene.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import type { Simulation } from "../../mod.ts";
import { local } from "../race.ts";

const load = (file: string) => import(pathToFileURL(`${Deno.args[0]}/${file}`).href);
const { start } = await load("mod.ts");
const exampleIn = async (file: string) =>
  Object.values<Simulation>(await load(file)).find(({ setup }) => setup);

/** What runs a tick and paints its frame: of an example, or of `forest` with these arguments. */
async function frameLoop(scene: string | unknown[], scale: number): Promise<() => void> {
  const { hostLoop } = await load("bench/drawing.ts"), { forest } = await load("bench/scenes.ts");
  return hostLoop(typeof scene === "string" ? await exampleIn(scene) : forest(...scene), scale);
}

let seed = 0, frame: (() => void) | undefined;

for await (const line of createInterface({ input: process.stdin })) {
  const { scene, scale, file, params, ticks, repeats } = JSON.parse(line);
  const program = file && await exampleIn(file);
  const job = scene ? frame ??= await frameLoop(scene, scale) : () => {
    using run = start(program, { params, seed: seed++ });
    run.step(ticks);
  };
  console.log(JSON.stringify(await local(job).time(repeats)));
}
