const COMMENT = String.raw`//.*|/\*[^]*?\*/`;
const STRING = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
/** A slash begins a regular expression where a value is expected. */
const PATTERN = String.raw`/(?<=[(,=:[!&|?{;]\s*/)(?:\\.|\[.*?\]|[^/\\\n])+/`;
const NOT_CODE = new RegExp(`${COMMENT}|${STRING}|${PATTERN}`, "g");

/** The source of a function or a class, without its comments, strings and regular expressions. */
export function codeOf(source: unknown): string {
  return String(source).replace(NOT_CODE, " ");
}
