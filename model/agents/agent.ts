import type { Point } from "../../math/geometry.ts";

/** A member of a population: the program's own object, with `x` and `y`. Assign to them to move it. */
export type Agent<T> = T & Point;
