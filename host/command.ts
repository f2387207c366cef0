import { HostError, UsageError } from "../errors/mistake.ts";
import { Engine } from "../instance.ts";
import type { Simulation } from "../simulation.ts";
import { loadGraphics } from "../view/canvas.ts";
import { Painter } from "../view/paint/painter.ts";
import { parseFlags } from "./flags.ts";
import { help } from "./help.ts";
import { Player } from "./player.ts";
import { openWindow } from "./window/open.ts";

async function obey(simulation: Simulation, args: readonly string[]): Promise<void> {
  const flags = parseFlags(args),
    { rate } = simulation.options,
    { seed, params, scale = 1 } = flags;
  const ticks = flags.seconds === undefined ? flags.ticks : Math.round(flags.seconds * rate);
  const player = new Player(() => new Engine(simulation, { seed, params }), ticks);
  try {
    const { engine } = player;
    if (flags.help) return console.log(help(engine));
    if (flags.headless) {
      engine.step(ticks ?? 10 * rate);
      for (const [name, value] of Object.entries(engine.measures)) console.log(`${name}: ${value}`);
    } else if (flags.out) {
      const graphics = await loadGraphics(), painter = new Painter(graphics, engine.scene, scale);
      engine.step(ticks ?? 10 * rate);
      painter.paint();
      const { bytes, width, height } = painter.frame, context = graphics.context(width, height);
      context.putImageData(graphics.pixels(bytes, width, height), 0, 0);
      await Deno.writeFile(flags.out, context.canvas.toBufferSync("png"));
    } else {
      const window = await openWindow(player, scale, true);
      if (typeof window === "string") {
        throw new HostError(`No window can open (${window}). Use --out picture.png.`);
      }
      await window.play();
    }
    if (flags.stats) console.error(JSON.stringify(player.engine.stats));
  } finally {
    player.engine.dispose();
  }
}

/** Does what a command line says. */
export async function runCommand(simulation: Simulation, args: readonly string[]): Promise<void> {
  try {
    await obey(simulation, args);
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof HostError)) throw error;
    console.error(error.message);
    Deno.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
