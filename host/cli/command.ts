import { isPlain, UsageError } from "../../errors/mistake.ts";
import { startRun } from "../../instance.ts";
import type { Simulation } from "../../simulation.ts";
import type { Stats } from "../../view/views/stage.ts";
import { type Flags, parseFlags } from "./flags.ts";
import { Interrupt, Interrupted } from "./interrupt.ts";
import { awaitLateCalls, DEFAULT_LENGTH, type Ending, endingOf } from "../length.ts";
import { Stepper } from "./stepper.ts";
import { printHint, type SaveOptions, Session } from "../session.ts";
import { Store } from "../live/store.ts";
import type { SweepOptions, SweepRow } from "../sweep/options.ts";
import { getStandIn } from "../sweep/workers/stand_in.ts";
import { PROBE } from "../web/page_data.ts";

/**
 * How often `run` has been called with each command line. A sweep's worker uses the count to find
 * the call that began the sweep.
 */
const calls = new Map<string, number>();

/** Says how long a run with measures was, and what ended it. */
function printLength({ run, length }: Session, ending: Ending): void {
  const cut = ending === "length" && length.byDefault;
  console.log(
    `ticks: ${run!.tick}\nended: ${ending}${cut ? ` (${DEFAULT_LENGTH})` : ""}`,
  );
}

async function headless(session: Session): Promise<void> {
  const run = session.begin({ drawn: false, headless: true });
  {
    using interrupt = new Interrupt({ late: !session.file });
    using stepper = new Stepper(run, session.ticks, interrupt);
    session.record();
    await stepper.until(session.ticks);
    await awaitLateCalls(run);
  }
  const ending = endingOf(run);
  // Measures such as rx.max() have a value only once their streams have ended.
  run.dispose();
  for (const [name, value] of Object.entries(run.measures)) console.log(`${name}: ${value}`);
  if (run.series.latest.size > 0) printLength(session, ending);
}

async function write(session: Session, file: string, flags: Flags): Promise<void> {
  const { exportTo } = await import("../export/export.ts");
  const ending = await exportTo(session, file, flags);
  if (ending && /\.csv$/i.test(file)) printLength(session, ending);
}

async function show(session: Session, flags: Flags): Promise<void> {
  if (!flags.web) {
    const { openWindow } = await import("../window/open.ts");
    const { title } = session.simulation.options;
    if (!session.recording) session.store = new Store(title, Deno.mainModule, console.error);
    session.begin({ onHint: printHint });
    const window = await openWindow(session, flags.scale ?? 1);
    if (typeof window !== "string") return await window.play();
    console.error(`No window can open (${window}), so here is a web page. For a file, use --out.`);
  }
  const { serve } = await import("../web/server/server.ts");
  await serve(session, flags.port);
}

async function followFlags(simulation: Simulation, args: readonly string[]): Promise<void> {
  const line = JSON.stringify(args), nth = (calls.get(line) ?? 0) + 1;
  calls.set(line, nth);
  const flags = parseFlags(args);
  if (flags.help) {
    const { help } = await import("./help.ts");
    using run = startRun(simulation, { drawn: false });
    return console.log(help(run));
  }
  const probe = Deno.permissions.querySync({ name: "env", variable: PROBE }).state === "granted" &&
    Deno.env.get(PROBE);
  if (probe) {
    return (await import("../web/server/probe.ts")).report(probe, simulation.options.title);
  }
  if (flags.sweeping) {
    const { sweepFromFlags } = await import("../sweep/from_flags.ts");
    return await sweepFromFlags(simulation, flags, { args, nth });
  }
  using session = new Session(simulation, flags);
  if (flags.out.length > 0) await write(session, flags.out[0], flags);
  else if (flags.headless) await headless(session);
  else await show(session, flags);
  if (flags.stats && session.run) console.error(JSON.stringify(session.run.stats));
}

/**
 * Prints an error's stack if nothing catches it. Deno would print the stack as it was before the
 * toolkit's frames were dropped, under a line of the toolkit's source.
 */
function reportIfUncaught(error: unknown): unknown {
  const report = (event: object): void => {
    if (error !== (Reflect.get(event, "error") ?? Reflect.get(event, "reason"))) return;
    console.error(
      error instanceof Deno.errors.NotCapable ? error.message : (error as Error).stack ?? error,
    );
    Deno.exit(1);
  };
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, report, { once: true });
  }
  return error;
}

/** Does what a command line says. */
export async function runCommand(simulation: Simulation, args: readonly string[]): Promise<void> {
  const standIn = getStandIn();
  if (standIn) return await standIn.run(simulation, args);
  try {
    await followFlags(simulation, args);
  } catch (error) {
    if (!isPlain(error)) throw reportIfUncaught(error);
    console.error(error.message);
    Deno.exitCode = error instanceof UsageError ? 2 : error instanceof Interrupted ? 130 : 1;
  }
}

/** Does what `save` is asked to. */
export async function saveFile(
  simulation: Simulation,
  file: string,
  options: SaveOptions,
): Promise<Stats> {
  // In a sweep's worker, the main process has already written this file.
  if (getStandIn()) return { ticks: 0, draws: 0, paints: 0, pixels: 0 };
  using session = new Session(simulation, options);
  await (await import("../export/export.ts")).exportTo(session, file, options);
  return session.run!.stats;
}

/** Does what `sweep` is asked to. */
export async function sweepModule(
  module: string | URL,
  options: SweepOptions,
): Promise<SweepRow[]> {
  const standIn = getStandIn();
  if (standIn) return await standIn.sweep();
  return await (await import("../sweep/from_code.ts")).sweepFromCode(module, options);
}
