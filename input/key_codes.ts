import { likeliest } from "../errors/checks.ts";
import { mistake, show } from "../errors/mistake.ts";

const each = (prefix: string, ends: Iterable<string | number>): string[] =>
  Array.from(ends, (end) => prefix + end);

/** The keys that change what other keys do. */
export const MODIFIERS: readonly string[] = ["Shift", "Control", "Alt", "Meta"]
  .flatMap((name) => each(name, ["Left", "Right"]));

/** The web's names for keys, which go by their place on a US keyboard. */
export const KEY_CODES: ReadonlySet<string> = new Set([
  ...each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  ...each("Digit", "0123456789"),
  ...each("Arrow", ["Up", "Down", "Left", "Right"]),
  ...each("F", Array.from({ length: 24 }, (_, i) => i + 1)),
  ...each("Numpad", "0123456789"),
  ...each("Numpad", [
    "Add",
    "Subtract",
    "Multiply",
    "Divide",
    "Decimal",
    "Enter",
    "Equal",
    "Comma",
  ]),
  ...MODIFIERS,
  ...`Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Minus Equal Comma
    Period Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight IntlBackslash IntlRo
    IntlYen CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu`.split(/\s+/),
]);

const NICKNAMES = new Map(Object.entries({
  " ": "Space",
  spacebar: "Space",
  esc: "Escape",
  return: "Enter",
  ctrl: "ControlLeft",
  cmd: "MetaLeft",
  "+": "Equal",
  "=": "Equal",
  "-": "Minus",
  ",": "Comma",
  ".": "Period",
}));

function meant(typed: string): string | undefined {
  const name = typed.toLowerCase(), codes = [...KEY_CODES];
  const spellings = [name, `key${name}`, `digit${name}`, `arrow${name}`, `${name}left`];
  spellings.push(name.replace(/^(\w+?)_?arrow$/, "arrow$1"));
  return NICKNAMES.get(name) ?? codes.find((code) => spellings.includes(code.toLowerCase())) ??
    likeliest(name, codes);
}

/** Returns `code` if it names a key. */
export function checkKey(call: string, code: string): string {
  if (KEY_CODES.has(code)) return code;
  const guess = meant(String(code));
  const mend = guess
    ? `Did you mean "${guess}"?`
    : 'Codes look like "KeyW", "ArrowUp" and "Space".';
  throw mistake(call, `unknown key code ${show(code)}. ${mend}`);
}
