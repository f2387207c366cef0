import { HostError, UsageError } from "../errors/mistake.ts";
import { Engine } from "../instance.ts";
import type { Simulation } from "../simulation.ts";
import type { Stats } from "../view/scene.ts";
import type { SaveOptions } from "./entry.ts";
import { exportTo } from "./export/export.ts";
import { type Flags, parseFlags } from "./flags.ts";
import { help } from "./help.ts";
import { Interrupt, Interrupted } from "./interrupt.ts";
import { Pace } from "./pace.ts";
import { Player } from "./player.ts";
import { Session } from "./session.ts";
import { openWindow } from "./window/open.ts";

async function headless(session: Session): Promise<void> {
  const engine = session.begin(false);
  {
    using interrupt = new Interrupt();
    using pace = new Pace(engine, session.ticks, interrupt);
    session.record();
    await pace.until(session.ticks);
  }
  for (const [name, value] of Object.entries(engine.measures)) console.log(`${name}: ${value}`);
}

async function show(session: Session, flags: Flags): Promise<void> {
  let playing = false;
  const player = new Player(() => {
    const engine = session.begin();
    if (playing) session.record();
    return engine;
  }, session.limit);
  const window = await openWindow(player, flags.scale ?? 1, !session.tape);
  if (typeof window === "string") {
    throw new HostError(`No window can open (${window}). Use --out picture.png.`);
  }
  await window.play(() => (playing = true, session.record()));
}

async function obey(simulation: Simulation, flags: Flags): Promise<void> {
  if (flags.help) {
    using engine = new Engine(simulation, {}, false);
    return console.log(help(engine));
  }
  using session = new Session(simulation, flags);
  if (flags.out !== undefined) await exportTo(session, flags.out, flags);
  else if (flags.headless) await headless(session);
  else await show(session, flags);
  if (flags.stats) console.error(JSON.stringify(session.engine!.stats));
}

/** Does what a command line says. */
export async function runCommand(simulation: Simulation, args: readonly string[]): Promise<void> {
  try {
    await obey(simulation, parseFlags(args));
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof HostError)) throw error;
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
  using session = new Session(simulation, options);
  await exportTo(session, file, options);
  return session.engine!.stats;
}
