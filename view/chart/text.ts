// How much room the text of a chart or a button takes. A pen cannot measure text, and the font differs between
// machines, so these are the widths in DejaVu Sans, the widest of the usual sans-serif fonts.

/** Kinds of characters, each with its width as a share of the size. Any other has `WIDEST`. */
const WIDTHS: [RegExp, number][] = [
  [/[ijlI.,:;'|/\s]/, 0.33],
  [/[frt()[\]!\-⁰¹²³⁴-⁹]/, 0.41],
  [/[csz⁻]/, 0.55],
  [/[\da-ln-vx-z_]/, 0.64],
  [/[^mMW%@\u0400-\uffff]|−/, 0.84],
];

const WIDEST = 1;

/** How much wider bold text is. */
export const BOLD = 1.14;

/** The height of a line, as a share of the size. */
export const LINE = 1.3;

export function widthOf(text: string, size: number): number {
  let width = 0;
  for (const letter of text) width += WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? WIDEST;
  return width * size;
}

export function widestOf(texts: readonly string[], size: number): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text, size)), 0);
}

/** Breaks a text at spaces into lines that fit a width. The last of `most` lines takes the rest. */
export function linesOf(text: string, size: number, width: number, most = Infinity): string[] {
  const lines: string[] = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length > 0 && (lines.length === most || widthOf(longer, size) <= width);
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** The label of an axis, on one line or two. It breaks after a comma if both parts then fit. */
export function labelLines(label: string, size: number, width: number): string[] {
  const lines = linesOf(label, size, width, 2), parts = label.match(/^(.*,) (.*)$/)?.slice(1);
  return lines.length > 1 && parts?.every((part) => widthOf(part, size) <= width) ? parts : lines;
}
