// Gives a run a Math that is the same on every engine, and leaves all other code the engine's own.
//
// Each function on Math is replaced once, by one that asks whose code is running. Swapping them
// at each entry would cost every tick, and would miss a `const { sin } = Math` made beforehand.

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

const own = Object.defineProperties({}, Object.getOwnPropertyDescriptors(Math)) as Math;

// They are written out, since closures from one factory would share their call sites, and V8 would
// inline none of them.
const switching: Partial<Math> = {
  acos: (x) => run ? acos(+x) : own.acos(x),
  acosh: (x) => run ? acosh(+x) : own.acosh(x),
  asin: (x) => run ? asin(+x) : own.asin(x),
  asinh: (x) => run ? asinh(+x) : own.asinh(x),
  atan: (x) => run ? atan(+x) : own.atan(x),
  atan2: (y, x) => run ? atan2(+y, +x) : own.atan2(y, x),
  atanh: (x) => run ? atanh(+x) : own.atanh(x),
  cbrt: (x) => run ? cbrt(+x) : own.cbrt(x),
  cos: (x) => run ? cos(+x) : own.cos(x),
  cosh: (x) => run ? cosh(+x) : own.cosh(x),
  exp: (x) => run ? exp(+x) : own.exp(x),
  expm1: (x) => run ? expm1(+x) : own.expm1(x),
  log: (x) => run ? log(+x) : own.log(x),
  log10: (x) => run ? log10(+x) : own.log10(x),
  log1p: (x) => run ? log1p(+x) : own.log1p(x),
  log2: (x) => run ? log2(+x) : own.log2(x),
  pow: (x, y) => run ? pow(+x, +y) : own.pow(x, y),
  random: () => run ? run.random() : own.random(),
  sin: (x) => run ? sin(+x) : own.sin(x),
  sinh: (x) => run ? sinh(+x) : own.sinh(x),
  tan: (x) => run ? tan(+x) : own.tan(x),
  tanh: (x) => run ? tanh(+x) : own.tanh(x),
  hypot(...sides) {
    if (!run) return own.hypot(...sides);
    if (sides.length === 2) return hypot(+sides[0], +sides[1], 0);
    if (sides.length === 3) return hypot(+sides[0], +sides[1], +sides[2]);
    return norm(sides.map((side) => +side));
  },
};

Object.assign(Math, switching);
