import { LINE, NOTCH } from "../live/devices.ts";

/** The system that a window is shown by, as far as its wheel is concerned. */
export type WindowSystem = "wayland" | "macos" | "other";

export function windowSystem(): WindowSystem {
  if (Deno.build.os === "darwin") return "macos";
  return Deno.build.os === "linux" && Deno.env.get("WAYLAND_DISPLAY") ? "wayland" : "other";
}

/** Events at most so many milliseconds apart come from one device. */
const GESTURE_MS = 300;

/** The most notches that a mouse puts in one event. */
const MAX_NOTCHES = 4;

/**
 * Turns a window's wheel events into pixels. X11 and Windows count in notches. Wayland and macOS
 * count a touchpad in pixels and a mouse in notches or lines, and skia-canvas does not say which
 * device sent an event. Fractional deltas tell: they come from a touchpad on Wayland, and from a
 * mouse on macOS.
 */
export class Wheel {
  #lastFraction = -Infinity;

  constructor(private readonly system: WindowSystem) {}

  /** `deltaY` counts away from the user, and the result towards the user. */
  pixels(deltaY: number, now: number): number {
    const delta = -deltaY;
    if (this.system === "other") return delta * NOTCH;
    if (this.system === "macos") {
      // A dense screen has half points.
      if (!this.#hasFractions(2 * delta, now)) return delta;
      // A slow notch is a tenth of a line, and a quick one several lines.
      return Math.sign(delta) * Math.max(NOTCH, Math.abs(delta) * LINE);
    }
    const touchpad = this.#hasFractions(delta, now) || Math.abs(delta) > MAX_NOTCHES;
    return touchpad ? delta : delta * NOTCH;
  }

  /** Whether this gesture has had a fraction. Any one of its numbers may be whole by chance. */
  #hasFractions(delta: number, now: number): boolean {
    if (!Number.isInteger(delta)) this.#lastFraction = now;
    return now - this.#lastFraction <= GESTURE_MS;
  }
}
