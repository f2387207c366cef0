import { likeliest } from "../errors/checks.ts";
import { mistake, show } from "../errors/mistake.ts";

const prefixed = (prefix: string, ends: Iterable<string | number>): string[] =>
  Array.from(ends, (end) => prefix + end);

/** The keys that change what other keys do. */
export const MODIFIERS: readonly string[] = ["Shift", "Control", "Alt", "Meta"]
  .flatMap((name) => prefixed(name, ["Left", "Right"]));

/** The web's `KeyboardEvent.code` values. Each names a physical key by its label on a US keyboard. */
export const KEY_CODES: ReadonlySet<string> = new Set([
  ...prefixed("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  ...prefixed("Digit", "0123456789"),
  ...prefixed("Arrow", ["Up", "Down", "Left", "Right"]),
  ...prefixed("F", Array.from({ length: 24 }, (_, i) => i + 1)),
  ...prefixed("Numpad", "0123456789"),
  ...prefixed("Numpad", [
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

const TEXT_KEYS =
  /^(Key|Digit|Numpad(?!Enter)|Intl|Bracket|Back|Space|Minus|Equal|Comma|Period|Slash|Semicolon|Quote)/;

/** Whether a key types a character, or deletes one. */
export function isTextKey(code: string): boolean {
  return TEXT_KEYS.test(code);
}

const ALIASES = new Map(Object.entries({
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

/** The key code that a wrong one was most likely meant to be. */
function suggestCode(typed: string): string | undefined {
  const name = typed.toLowerCase(), codes = [...KEY_CODES];
  const spellings = [name, `key${name}`, `digit${name}`, `arrow${name}`, `${name}left`];
  spellings.push(name.replace(/^(\w+?)_?arrow$/, "arrow$1"));
  return ALIASES.get(name) ?? codes.find((code) => spellings.includes(code.toLowerCase())) ??
    likeliest(name, codes);
}

/** Returns `code` if it names a key. */
export function checkKey(call: string, code: string): string {
  if (KEY_CODES.has(code)) return code;
  const guess = suggestCode(String(code));
  const hint = guess
    ? `Did you mean "${guess}"?`
    : 'Codes look like "KeyW", "ArrowUp" and "Space".';
  throw mistake(call, `unknown key code ${show(code)}. ${hint}`);
}

/** The highest number of a pointer's button. */
export const LAST_BUTTON = 4;
