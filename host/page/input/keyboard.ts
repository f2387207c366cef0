// Who has the keyboard: a key that the program uses goes to the program, unless the user is typing
// in a field, or has tabbed to a control that the key works.

import { feedKey } from "../../live/devices.ts";
import type { SHORTCUTS } from "../../live/player.ts";
import { focusQuietly, pageData } from "../dom/dom.ts";
import type { LiveInput } from "./live_input.ts";

type Shortcuts = Record<keyof typeof SHORTCUTS, () => void>;

const FIELD = "input[type=number], input[type=text]";

const MOVING = /^(Arrow|Page|Home|End)/, PRESSING = /^(Space|Enter|NumpadEnter)$/;

/** The keys that work each kind of control. */
const CONTROLS: [string, RegExp[]][] = [
  [FIELD, [/./]],
  ["select", [MOVING, PRESSING]],
  ["input[type=range]", [MOVING]],
  ["button, summary, input, a", [PRESSING]],
];

const ANY_CONTROL = CONTROLS.map(([kind]) => kind).join();

/** The innermost element of a kind that an event has passed through. */
const closest = (event: Event, kind: string): Element | undefined =>
  (event.composedPath() as Element[]).find((part) => part.matches?.(kind));

/** Whether a key works a control. Escape does, since it leaves the control. */
function works(code: string, control: Element): boolean {
  const [, keys] = CONTROLS.find(([kind]) => control.matches(kind))!;
  return code === "Escape" || keys.some((pattern) => pattern.test(code));
}

/** Ctrl+C and the like are the browser's, unless the program itself uses that modifier. */
function isForBrowser({ code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const named = String(pageData().keys);
  return Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey })
    .some(([name, held]) => held && !code.startsWith(name) && !named.includes(name));
}

/** Passes the keyboard on to the run and to the player. */
export function connectKeyboard(
  canvas: HTMLCanvasElement,
  input: LiveInput,
  shortcuts: Shortcuts,
): void {
  /** A control that has the focus only because it was clicked. */
  let clicked: Element | null | undefined;
  const focusPicture = (): void => focusQuietly(canvas);
  const handBack = (): void => void (input.wantsKey() && focusPicture());

  addEventListener("keydown", (event) => {
    const { code } = event, control = closest(event, ANY_CONTROL);
    if (closest(event, "dialog") || isForBrowser(event)) return;
    if (code === "Tab" || control?.matches(FIELD)) clicked = undefined;
    if (code === "Tab") return;
    if (Object.hasOwn(shortcuts, code) && !event.shiftKey) {
      event.preventDefault();
      if (!event.repeat || code === "F7") shortcuts[code as keyof Shortcuts]();
    } else if (control && control !== clicked && works(code, control)) {
      if (code === "Escape") focusPicture();
    } else {
      // A textarea takes the text that is typed for the program, and so stands for the picture.
      if (input.wantsKey(code) && !closest(event, "textarea")) {
        if (MOVING.test(code) || PRESSING.test(code)) event.preventDefault();
        // Shift may be the first half of Shift+Tab.
        if (!code.startsWith("Shift")) focusPicture();
      }
      feedKey(input, true, event);
    }
  });
  addEventListener("keyup", (event) => {
    if (event.key === "Enter" && closest(event, FIELD)) handBack();
    feedKey(input, false, event);
  });
  addEventListener("pointerdown", (event) => {
    if (closest(event, "dialog")) return;
    const label = closest(event, "label") as HTMLLabelElement | undefined;
    clicked = closest(event, ANY_CONTROL) ?? label?.control;
  }, true);
  // A click on the arrows of a number field is not typing.
  addEventListener("change", (event) => {
    if (clicked === document.activeElement && clicked === closest(event, FIELD)) handBack();
  });
  addEventListener("click", (event) => closest(event, ".starts") && handBack());
  addEventListener("blur", () => input.blur());
  document.addEventListener("visibilitychange", () => input.blur());
  // An embedded page leaves the keyboard to its host, until it is clicked.
  if (self === top) focusPicture();
}
