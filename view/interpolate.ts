// The value between two values. It knows nothing of time: a tween supplies that.

import { finite, wrong } from "../errors/checks.ts";
import { mistake, show } from "../errors/mistake.ts";
import { lerp } from "../math/geometry.ts";
import { mix, parseColour } from "./draw/colour.ts";
import { readCss } from "./draw/css_colour.ts";

type Fields = Record<string, unknown>;

/**
 * Returns the function that gives the value at each share of the way, from 0 at `from` to 1 at
 * `to`. Both are checked and read now. Messages name `call`, and the field at `path`.
 */
export function interpolate(
  call: string,
  from: unknown,
  to: unknown,
  path = "",
): (share: number) => unknown {
  if (typeof from === "number") {
    finite(call, `from${path}`, from);
    finite(call, `to${path}`, to);
    // `lerp` between equal numbers can be off in the last digit.
    return from === to ? () => from : (share) => lerp(from, to as number, share);
  }
  if (typeof from === "string") {
    if (path !== "" && from !== "none" && readCss(from) === undefined) {
      throw mistake(
        call,
        `from${path} is ${show(from)} and to${path} is ${
          show(to)
        }. Text must be a colour, or the ` +
          "same in both.",
      );
    }
    parseColour(call, from);
    parseColour(call, to as string);
    return (share) => mix(from, to as string, share);
  }
  if (Array.isArray(from)) return interpolateItems(call, from, to, path);
  if (typeof from !== "object" || !from) {
    const orEqual = path === "" ? "" : `, or else the same as to${path}`;
    throw wrong(
      call,
      `from${path}`,
      `a number, a colour, or a list or an object of those${orEqual}`,
      from,
    );
  }
  if (typeof to !== "object" || !to) throw wrong(call, `to${path}`, "an object, as from is", to);
  return interpolateFields(call, from as Fields, to as Fields, path);
}

/** If the lists differ in length, the shorter has its items repeated evenly on the way. */
function interpolateItems(
  call: string,
  from: unknown[],
  to: unknown,
  path: string,
): (share: number) => unknown[] {
  if (!Array.isArray(to)) throw wrong(call, `to${path}`, "a list, as from is", to);
  if ((from.length === 0) !== (to.length === 0)) {
    throw mistake(call, `one of from${path} and to${path} is an empty list, and the other is not.`);
  }
  const length = Math.max(from.length, to.length);
  const indexIn = (list: unknown[], i: number): number => Math.floor(i * list.length / length);
  const items = Array.from({ length }, (_, i) => {
    const start = from[indexIn(from, i)], end = to[indexIn(to, i)];
    return start === end ? () => start : interpolate(call, start, end, `${path}[${i}]`);
  });
  const withoutRepeats = (list: unknown[]) =>
    items.filter((_, i) => indexIn(list, i) !== indexIn(list, i - 1));
  const first = withoutRepeats(from), last = withoutRepeats(to);
  return (share) => (share === 0 ? first : share === 1 ? last : items).map((item) => item(share));
}

function interpolateFields(
  call: string,
  from: Fields,
  to: Fields,
  path: string,
): (share: number) => Fields {
  [from, to] = [withAngle(from, to), withAngle(to, from)];
  // Fields that only one of them has are left out, so a player can move to a point.
  const keys = Object.keys(to).filter((key) => key in from);
  if (keys.length === 0) throw wrong(call, `to${path}`, "an object with fields that from has", to);
  const fields = keys.map((key) => {
    const start = from[key];
    return start === to[key] ? () => start : interpolate(call, start, to[key], `${path}.${key}`);
  });
  return (share) => Object.fromEntries(keys.map((key, i) => [key, fields[i](share)]));
}

/** A camera's value leaves out an angle of 0. This puts it in, if `other` has an angle. */
function withAngle(value: Fields, other: Fields): Fields {
  const isCamera = "x" in value && "y" in value && "zoom" in value;
  const lacksAngle = value.angle === undefined && other.angle !== undefined;
  return isCamera && lacksAngle ? { ...value, angle: 0 } : value;
}
