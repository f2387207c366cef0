// Gives a run a Math that is the same on every engine, and leaves all other code the engine's own.
//
// Each function on Math is replaced once, by a wrapper that checks whether a run's code is running.
// Swapping the functions on entering a run would cost time in every tick, and would miss a `const { sin } = Math` made beforehand.

import { acos, asin, atan, atan2, cos, sin, tan } from "./angles.ts";
import { acosh, asinh, atanh, log, log10, log1p, log2 } from "./logarithms.ts";
import { cbrt, cosh, exp, expm1, hypot, norm, pow, sinh, tanh } from "./powers.ts";

/** What `Math` needs from a run. */
export interface RunMath {
  random(): number;
}

let run: RunMath | undefined;

/** Has `Math` serve a run from now on, or with none, give the engine's own results. */
export function useMath(math: RunMath | undefined): void {
  run = math;
}

const native = Object.defineProperties({}, Object.getOwnPropertyDescriptors(Math)) as Math;

// The wrappers are written out, since closures from one factory would share their call sites, and V8 would
// inline none of them.
const wrappers: Partial<Math> = {
  acos: (x) => run ? acos(+x) : native.acos(x),
  acosh: (x) => run ? acosh(+x) : native.acosh(x),
  asin: (x) => run ? asin(+x) : native.asin(x),
  asinh: (x) => run ? asinh(+x) : native.asinh(x),
  atan: (x) => run ? atan(+x) : native.atan(x),
  atan2: (y, x) => run ? atan2(+y, +x) : native.atan2(y, x),
  atanh: (x) => run ? atanh(+x) : native.atanh(x),
  cbrt: (x) => run ? cbrt(+x) : native.cbrt(x),
  cos: (x) => run ? cos(+x) : native.cos(x),
  cosh: (x) => run ? cosh(+x) : native.cosh(x),
  exp: (x) => run ? exp(+x) : native.exp(x),
  expm1: (x) => run ? expm1(+x) : native.expm1(x),
  log: (x) => run ? log(+x) : native.log(x),
  log10: (x) => run ? log10(+x) : native.log10(x),
  log1p: (x) => run ? log1p(+x) : native.log1p(x),
  log2: (x) => run ? log2(+x) : native.log2(x),
  pow: (x, y) => run ? pow(+x, +y) : native.pow(x, y),
  random: () => run ? run.random() : native.random(),
  sin: (x) => run ? sin(+x) : native.sin(x),
  sinh: (x) => run ? sinh(+x) : native.sinh(x),
  tan: (x) => run ? tan(+x) : native.tan(x),
  tanh: (x) => run ? tanh(+x) : native.tanh(x),
  hypot(...sides) {
    if (!run) return native.hypot(...sides);
    if (sides.length === 2) return hypot(+sides[0], +sides[1], 0);
    if (sides.length === 3) return hypot(+sides[0], +sides[1], +sides[2]);
    return norm(sides.map((side) => +side));
  },
};

Object.assign(Math, wrappers);
