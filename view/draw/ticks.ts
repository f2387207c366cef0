import { format, precisionFixed } from "../../deps/d3_format.ts";

/** A number as "1.5×10⁻⁹". */
export function scientific(value: number): string {
  const [digits, power] = format(".12~e")(value).split("e");
  const raised = `${+power}`.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻");
  return `${digits}×10${raised}`.replace(/^(−?)1×/, "$1");
}

/**
 * A function that writes the numbers of an axis, with the digits that tell apart ticks which lie
 * `step` apart. `size` is how far from 0 the axis reaches.
 */
export function tickFormat(size: number, step: number): (value: number) => string {
  // A step such as 0.25 has digits after its first.
  const moreDigits = format(".3~e")(step).match(/\.(\d+)/)?.[1].length ?? 0;
  const places = precisionFixed(step / 10 ** moreDigits);
  const labelOf = size >= 1e7 || size < 1e-3 ? scientific : format(`,.${places}f`);
  return (value) => value ? labelOf(value) : "0";
}
