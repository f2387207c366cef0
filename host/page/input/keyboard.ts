// Who gets a key: a control, the player, the browser or the program.

import { feedKey } from "../../live/devices.ts";
import type { SHORTCUTS } from "../../live/player.ts";
import { pageData } from "../dom/dom.ts";
import type { LiveInput } from "./live_input.ts";

type Shortcuts = Record<keyof typeof SHORTCUTS, () => void>;

/** The keys that would scroll the page. */
const SCROLLING = /^(Arrow|Page|Space|Home|End)/;

const TYPED_IN = "input[type=number], input[type=text]";

/** The keys that work each kind of control. */
const OWN_KEYS: [string, RegExp][] = [
  [`${TYPED_IN}, select, dialog *`, /./],
  ["input[type=range]", /^(Arrow|Page|Home|End)/],
  ["button, summary, input, a", /^(Space|Enter|NumpadEnter)$/],
];

function isForControl({ target, code }: KeyboardEvent): boolean {
  const [, keys] = OWN_KEYS.find(([kind]) => (target as Element).matches?.(kind)) ?? [];
  return keys?.test(code) ?? false;
}

/** Ctrl+C and the like are the browser's, unless the program itself uses that modifier. */
function isForBrowser({ code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const named = String(pageData().keys);
  return Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey })
    .some(([name, held]) => held && !code.startsWith(name) && !named.includes(name));
}

/** Hands the focus back to the picture once a control has done its work, so that a game hears keys. */
function returnFocus(focus: () => void, input: LiveInput): void {
  let byPointer = false;
  addEventListener("pointerdown", () => byPointer = true, true);
  addEventListener("keydown", () => byPointer = false, true);
  // A keyboard user keeps the focus on the control, unless it is a button that starts a game.
  addEventListener("click", (event) => {
    const path = event.composedPath() as Element[];
    const control = path.find((part) => part.matches?.("button, summary, input:not([readonly])"));
    if (!control || control.matches(TYPED_IN) || control !== document.activeElement) return;
    if (byPointer || control.matches(".starts") && input.wantsKey()) focus();
  });
  addEventListener("change", ({ target }) => {
    if (byPointer && target === document.activeElement) focus();
  });
  addEventListener("keyup", ({ target, key }) => {
    if (key === "Enter" && (target as Element).matches?.(TYPED_IN) && input.wantsKey()) focus();
  });
}

/** Passes the keyboard on to the run and to the player. */
export function connectKeyboard(
  canvas: HTMLCanvasElement,
  input: LiveInput,
  shortcuts: Shortcuts,
): void {
  const focus = (): void =>
    canvas.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  addEventListener("keydown", (event) => {
    if (event.code === "Tab" || isForBrowser(event)) return;
    if (Object.hasOwn(shortcuts, event.code) && !event.shiftKey) {
      event.preventDefault();
      if (!event.repeat || event.code === "F7") shortcuts[event.code as keyof Shortcuts]();
      return;
    }
    if (isForControl(event)) return;
    if (input.wantsKey(event.code)) {
      if (SCROLLING.test(event.code)) event.preventDefault();
      if (!event.code.startsWith("Shift")) focus();
    }
    feedKey(input, true, event);
  });
  addEventListener("keyup", (event) => feedKey(input, false, event));
  addEventListener("blur", () => input.blur());
  document.addEventListener("visibilitychange", () => input.blur());
  returnFocus(focus, input);
  // An embedded page leaves the keyboard to its host, until it is clicked.
  if (self === top) focus();
}
