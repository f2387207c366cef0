import type { ParamSubject } from "../../../input/params.ts";

/** A range whose ends are this many times apart gets a logarithmic slider. */
const MIN_LOG_RATIO = 1000;

/** About how many places a logarithmic slider has. */
const STOPS = 300;

/** How the places of a slider stand for the values of a parameter. */
export interface Scale {
  min: number;
  max: number;
  step: number;
  valueAt(place: number): number;
  placeOf(value: number): number;
}

/** A round step, of which a range has between 100 and 1,000. */
const roundStep = (span: number): number => Number(`1e${Math.floor(Math.log10(span / 100))}`);

function linear(min: number, max: number, step = roundStep(max - min)): Scale {
  return { min, max, step, valueAt: (place) => place, placeOf: (value) => value };
}

/** Its places are the indices of round values, so that each press of a key gives another. */
function logarithmic(min: number, max: number, step: number | undefined, lowest: number): Scale {
  const between = Array.from({ length: STOPS }, (_, n) => {
    const round = Number((lowest * Math.pow(max / lowest, n / STOPS)).toPrecision(2));
    return step ? Number((min + step * Math.round((round - min) / step)).toPrecision(12)) : round;
  });
  const values = [...new Set([min, ...between.filter((value) => value > min && value < max), max])];
  return {
    min: 0,
    max: values.length - 1,
    step: 1,
    valueAt: (place) => values[place],
    placeOf: (value) => values.findLastIndex((each) => each <= value),
  };
}

/** The scale of a parameter's slider, if it has a range. */
export function scaleOf({ range: { min, max, step }, whole }: ParamSubject): Scale | undefined {
  if (min === undefined || max === undefined) return undefined;
  // A count from 0 with over 1,000 steps is logarithmic from its first step. Any other range from 0
  // is linear.
  const lowest = min === 0 && whole && max / step! > MIN_LOG_RATIO ? step! : min;
  const wide = lowest > 0 && max / lowest >= MIN_LOG_RATIO;
  return wide ? logarithmic(min, max, step, lowest) : linear(min, max, step);
}

/** What a field's arrows add: its step, or else 1 in the last of its default's first three digits. */
export function fieldStep(
  { range: { min = -Infinity, max = Infinity, step }, fallback }: ParamSubject,
): number {
  const [digits, exponent] = Number((fallback as number).toPrecision(3)).toExponential().split("e");
  const lastDigit = Number(
    `1e${Math.min(0, Number(exponent) - (digits.split(".")[1]?.length ?? 0))}`,
  );
  // A narrow range, such as 0 to 1, needs finer steps than a round default has.
  return step ?? (10 * lastDigit > max - min && max > min ? roundStep(max - min) : lastDigit);
}
