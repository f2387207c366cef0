// The public functions that reach the outside. Each loads its host only when it is called.

import { checkOptions } from "../errors/checks.ts";
import { checkSimulation, type Simulation } from "../simulation.ts";

/** The options of `run`. */
export interface RunOptions {
  /** In place of the program's own command line. */
  args?: readonly string[];
}

/**
 * Runs a simulation as the command line says: in a window, to a file, and so on. `--help` lists
 * the flags. It resolves when the run ends, and throws the error of a program that fails. A wrong
 * command line or a failure outside the program is printed, and sets the exit status.
 */
export async function run(simulation: Simulation, options: RunOptions = {}): Promise<void> {
  checkSimulation("run", simulation);
  checkOptions("run", options, ["args"]);
  const { runCommand } = await import("./command.ts");
  await runCommand(simulation, options.args ?? Deno.args);
}
