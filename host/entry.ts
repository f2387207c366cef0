// The public functions that reach the outside. Each loads its host only when it is called. Pages
// are bundled without "*/host/cli/command.ts", so those imports must spell out "host".

import { checkOptions, notNegative, positive, whole, wrong } from "../errors/checks.ts";
import { mistake } from "../errors/mistake.ts";
import { checkStart } from "../instance.ts";
import { checkLength, checkSimulation, type Simulation } from "../simulation.ts";
import { browser } from "../platform/graphics.ts";
import type { Stats } from "../view/views/stage.ts";
import type { SaveOptions } from "./session.ts";
import type { SweepOptions, SweepRow } from "./sweep/options.ts";
import * as toolkit from "./web/toolkit.ts";

/** The options of `run`. */
export interface RunOptions {
  /** In place of the program's own command line. */
  args?: readonly string[];
}

/**
 * Runs a simulation as the command line says: in a window, to a file, and so on. `--help` lists
 * the flags. It resolves when the run ends, and throws the error of a program that fails. A wrong
 * command line or a failure outside the program is printed, and sets the exit status.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { run, simulation } from "../mod.ts";
 *
 * let ticks = 0;
 * const counter = simulation({}, (sim) => sim.ticks$.subscribe(() => ticks++));
 *
 * // With no `args`, it takes the program's own command line.
 * await run(counter, { args: ["--headless", "--ticks", "5"] });
 * assert.equal(ticks, 5);
 * ```
 */
export async function run(simulation: Simulation, options: RunOptions = {}): Promise<void> {
  checkSimulation("run", simulation);
  checkOptions("run", options, ["args"]);
  if (browser) return browser.show(simulation, toolkit);
  const { runCommand } = await import("../host/cli/command.ts");
  await runCommand(simulation, options.args ?? Deno.args);
}

/**
 * Runs a simulation with no display and writes it to a file, as `--out` does. It resolves to the
 * run's counts. If it fails it throws, and leaves any earlier file of that name as it was.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { save, simulation } from "../mod.ts";
 *
 * const orbit = simulation({}, (sim) => {
 *   sim.view(sim.time$, (pen, t) => pen.circle(99 * Math.cos(t), 99 * Math.sin(t), 20, "teal"));
 * });
 *
 * const { ticks } = await save(orbit, "orbit.gif", { seconds: 2 });
 * assert.equal(ticks, 120);
 * assert.ok(Deno.statSync("orbit.gif").size > 0);
 * ```
 */
export async function save(
  simulation: Simulation,
  file: string,
  options: SaveOptions = {},
): Promise<Stats> {
  checkSimulation("save", simulation);
  if (typeof file !== "string") throw wrong("save", "the file", "a path", file);
  if (/\.html$/i.test(file)) {
    throw mistake("save", "a page is made of a whole program. Run that with --out.");
  }
  checkStart("save", options, [
    "ticks",
    "seconds",
    "record",
    "replay",
    "skip",
    "fps",
    "scale",
    "every",
    "table",
  ]);
  const { fps, scale = 1, every, replay, seed, params } = options;
  checkLength("save", options);
  whole("save", "every", every ?? 1, 1);
  notNegative("save", "skip", options.skip ?? 0);
  positive("save", "fps", fps ?? 1);
  positive("save", "scale", scale);
  if (every !== undefined && fps !== undefined) {
    throw mistake("save", "give every or fps, not both.");
  }
  if (replay !== undefined && (seed ?? params) !== undefined) {
    throw mistake("save", "a replay brings its own seed and params.");
  }
  const { saveFile } = await import("../host/cli/command.ts");
  return await saveFile(simulation, file, options);
}

/**
 * Runs the simulation that a module exports for every combination of some parameters, on all
 * cores, and resolves to the rows that a sweep's file would have. A run that fails is printed, and
 * its row has `ended: "error"`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { simulation, sweep } from "../mod.ts";
 *
 * export const walk = simulation({ ticks: 10 }, (sim) => {
 *   const stride = sim.param("stride", 1);
 *   sim.measure("distance", sim.model(0, (distance) => distance + stride.value));
 * });
 *
 * // Each worker imports this module too.
 * if (import.meta.main) {
 *   const rows = await sweep(import.meta.url, { params: { stride: [1, 3] } });
 *   assert.deepEqual(rows.map((row) => row.distance), [10, 30]);
 * }
 * ```
 */
export async function sweep<Row = SweepRow>(
  module: string | URL,
  options: SweepOptions = {},
): Promise<Row[]> {
  if (browser) throw mistake("sweep", "a page cannot sweep. Run the script with Deno.");
  const { sweepModule } = await import("../host/cli/command.ts");
  return await sweepModule(module, options) as Row[];
}
