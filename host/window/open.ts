import { isPlain } from "../../errors/mistake.ts";
import { loadGraphics } from "../../platform/graphics.ts";
import type { Session } from "../session.ts";
import type { NativeWindow } from "./window.ts";

/** Whether there is a desktop to show anything on. */
export function hasDisplay(): boolean {
  return Deno.build.os !== "linux" ||
    !!(Deno.env.get("DISPLAY") || Deno.env.get("WAYLAND_DISPLAY"));
}

/** Opens a window on a session's latest run, or says why none can open. */
export async function openWindow(
  session: Session,
  scale: number,
): Promise<NativeWindow | string> {
  await loadGraphics();
  // Asking for a window with no display makes skia-canvas panic, with a page of output.
  if (!hasDisplay()) return "there is no display";
  const { NativeWindow } = await import("./window.ts");
  try {
    return new NativeWindow(session, scale);
  } catch (error) {
    if (isPlain(error)) throw error;
    const [reason] = (error as Error).message.split("\n");
    return /XOpenDisplay|Wayland/i.test(reason)
      ? "the display does not answer"
      : reason.slice(0, 120);
  }
}
