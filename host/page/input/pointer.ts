import type { Point } from "../../../math/geometry.ts";
import { browserWheel, feedButton } from "../../live/devices.ts";
import { Fingers } from "./fingers.ts";
import type { LiveInput } from "./live_input.ts";
import type { Timeline } from "../history/timeline.ts";

/** The bit of `PointerEvent.buttons` for each button. */
const BUTTON_BITS = [1, 4, 2, 8, 16];

export const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

/** Where an event is on the simulation's screen. */
export function placeOf(event: MouseEvent, canvas: HTMLCanvasElement, timeline: Timeline): Point {
  const box = canvas.getBoundingClientRect(), { width, height } = timeline.run.stage.screen;
  return {
    x: Math.round(100 * (event.clientX - box.x) * width / box.width) / 100,
    y: Math.round(100 * (event.clientY - box.y) * height / box.height) / 100,
  };
}

/** Passes the mouse and touch on to the run. */
export function connectPointer(
  canvas: HTMLCanvasElement,
  timeline: Timeline,
  input: LiveInput,
): void {
  const fingers = new Fingers(input);
  let buttons = 0;
  addEventListener("blur", () => buttons = 0);
  const point = (event: PointerEvent): void => {
    const { type, pointerId } = event, cancelled = type === "pointercancel";
    const at = placeOf(event, canvas, timeline);
    if (type === "pointerdown") canvas.setPointerCapture(pointerId);
    if (event.pointerType === "touch") {
      if (type === "pointerdown") fingers.down(pointerId, at);
      else if (type === "pointermove") fingers.move(pointerId, at);
      else fingers.up(pointerId, cancelled);
      return;
    }
    if (!cancelled) input.pointerMove(at.x, at.y);
    // The press of a second button arrives as a pointermove, so compare the bits of `buttons`.
    const now = cancelled ? 0 : event.buttons;
    BUTTON_BITS.forEach((bit, button) => {
      if ((now ^ buttons) & bit) feedButton(input, (now & bit) > 0, button);
    });
    buttons = now;
  };
  for (const type of POINTER_EVENTS) canvas.addEventListener(type, point);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    // An embedded page leaves the wheel to its host, until it is clicked.
    if (!timeline.run.mouse.wheel$.observed || self !== top && !document.hasFocus()) return;
    event.preventDefault();
    input.wheel(browserWheel(event));
  }, { passive: false });
}

/** Has a tap press a button while another finger is down. A browser then sends no click itself. */
export function tapBesideOtherFingers(): void {
  addEventListener("touchend", (event) => {
    const button = (event.target as Element).closest("button");
    const { clientX, clientY } = event.changedTouches[0];
    if (
      event.touches.length === 0 || !button?.contains(document.elementFromPoint(clientX, clientY))
    ) {
      return;
    }
    event.preventDefault();
    button.click();
  });
}
