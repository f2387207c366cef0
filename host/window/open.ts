import { HostError, UsageError } from "../../errors/mistake.ts";
import { loadGraphics } from "../../view/canvas.ts";
import type { Player } from "../player.ts";
import type { NativeWindow } from "./window.ts";

/** Opens a window for a player, or says why none can open. */
export async function openWindow(
  player: Player,
  scale: number,
  live: boolean,
): Promise<NativeWindow | string> {
  await loadGraphics();
  // Asking for a window with no display makes skia-canvas panic, with a page of output.
  const needsDisplay = Deno.build.os === "linux";
  if (needsDisplay && !Deno.env.get("DISPLAY") && !Deno.env.get("WAYLAND_DISPLAY")) {
    return "there is no display";
  }
  const { NativeWindow } = await import("./window.ts");
  try {
    return new NativeWindow(player, scale, live);
  } catch (error) {
    if (error instanceof UsageError || error instanceof HostError) throw error;
    const [reason] = (error as Error).message.split("\n");
    return /XOpenDisplay|Wayland/i.test(reason)
      ? "the display does not answer"
      : reason.slice(0, 120);
  }
}
