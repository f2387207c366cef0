// Turns the events of a window or a page into input, so that both give the same.

import type { Input } from "../../input/queue.ts";
import { KEY_CODES, LAST_BUTTON } from "../../input/key_codes.ts";

/** Pixels for one line of the wheel, and for one notch. */
export const LINE = 16;
export const NOTCH = 3 * LINE;

/** Pixels of the wheel for fingers that halve their distance. `camera.explore` halves its zoom. */
export const PIXELS_PER_HALVING = 240;

/** Passes on a key event, unless it is an auto-repeat or a key with no standard name. */
export function feedKey(
  input: Input,
  down: boolean,
  event: { code: string; repeat: boolean },
): void {
  const code = event.code.replace(/^Super/, "Meta");
  if (event.repeat || !KEY_CODES.has(code)) return;
  if (down) input.keyDown(code);
  else input.keyUp(code);
}

/** Typed or pasted text as a program gets it: one kind of line break, and no other control character. */
export function plainText(text: string): string {
  return text.normalize().replace(/\r\n?/g, "\n").replaceAll("\t", " ").replace(
    /(?!\n)\p{Cc}/gu,
    "",
  );
}

/** Passes on a button event, unless the button is an unusual one. */
export function feedButton(input: Input, down: boolean, button: number): void {
  if (!(button >= 0 && button <= LAST_BUTTON)) return;
  if (down) input.pointerDown(button);
  else input.pointerUp(button);
}

/** What a browser says of a turn of the wheel. */
interface BrowserWheel {
  deltaY: number;
  deltaMode: number;
  wheelDeltaY?: number;
  ctrlKey?: boolean;
}

/**
 * A browser's wheel event in pixels. Browsers and systems disagree on the pixels and the lines of a
 * notch, but all count it as -120 in the older `wheelDeltaY`. They count each small
 * step of a touchpad's pinch so too. That comes with `ctrlKey`, and `deltaY` is then -100 ln(scale).
 */
export function browserWheel(
  { deltaY, deltaMode, wheelDeltaY = 0, ctrlKey }: BrowserWheel,
): number {
  const isPinch = ctrlKey && deltaMode === 0 && Math.abs(deltaY) < NOTCH;
  if (isPinch) return PIXELS_PER_HALVING * deltaY / 100 / Math.LN2;
  if (wheelDeltaY !== 0 && wheelDeltaY % 120 === 0) return -wheelDeltaY / 120 * NOTCH;
  return deltaY * [1, LINE, NOTCH][deltaMode];
}
