import { KEY_CODES } from "../../../input/key_codes.ts";

/**
 * The keys that a program's text names, for a touch screen to offer. What a subscriber of
 * `keys.down$` does with a code cannot be seen in any other way.
 */
export function keysNamedIn(source: string): string[] {
  const code = source.replace(/\/\*[^]*?\*\/|(^|\s)\/\/.*/g, "");
  return [...KEY_CODES].filter((key) => {
    const [, family, member] = key.match(/^(Key|Digit|Arrow)(\w+)$/) ?? [];
    // "Space" and "Home" are everyday words, so they count only alone in quotes or as a field.
    if (!family) return new RegExp(`["'\`]${key}["'\`]|[{,]\\s*${key}\\s*[:(]`).test(code);
    if (new RegExp(`\\b${key}\\b`).test(code)) return true;
    // A pattern such as /^Digit[1-6]$/ names its range, and "Digit" + n names them all.
    const ranges = code.matchAll(new RegExp(`\\b${family}\\(?\\[(\\w[\\w-]*)\\]`, "g"));
    if ([...ranges].some(([, range]) => isInRange(member, range))) return true;
    return new RegExp(`["'\`/^]${family}(["'\`/]|\\$\\{|\\(?[\\\\.][dw)]?)`).test(code);
  });
}

function isInRange(letter: string, range: string): boolean {
  return [...range.matchAll(/(\w)(?:-(\w))?/g)]
    .some(([, first, last = first]) => letter >= first && letter <= last);
}
