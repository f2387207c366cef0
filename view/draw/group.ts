import { checkOptions, finite } from "../../errors/checks.ts";
import type { Box, Circle } from "../../math/geometry.ts";
import { Stretch } from "../list/stretch.ts";
import { Transform } from "../list/transform.ts";
import type { Shape } from "./stored_shape.ts";
import { opacityOf } from "./style.ts";

/** Where a group of shapes goes. */
export interface Group {
  /** Where its origin is. */
  x?: number;
  /** Where its origin is. */
  y?: number;
  /** Radians about its origin, from +x towards +y. */
  angle?: number;
  /** The default is 1. A scale for each axis stretches it, and one below 0 mirrors it. */
  scale?: number | { x?: number; y?: number };
  /** Multiplies the opacity of each shape in it. */
  opacity?: number;
  /** Only what is inside this shows. It is in the group's own coordinates. */
  clip?: Box | Circle | Shape;
}

const UNMOVED = new Transform();

/** The transform of a group that lies inside `outer`. Its scale is 0 if nothing in it can show. */
export function transformOf(group: Group, outer: Transform = UNMOVED): Transform {
  const call = "pen.group";
  checkOptions(call, group, ["x", "y", "angle", "scale", "opacity", "clip"]);
  const { x = 0, y = 0, angle = 0, scale = 1, opacity = 1 } = group, inner = new Transform();
  inner.x = finite(call, "x", x);
  inner.y = finite(call, "y", y);
  outer.move(inner);
  finite(call, "angle", angle);
  let size: number, own: Stretch | undefined;
  if (typeof scale === "object" && scale !== null) {
    checkOptions(`${call}'s scale`, scale, ["x", "y"]);
    const wide = finite(call, "scale.x", scale.x ?? 1),
      high = finite(call, "scale.y", scale.y ?? 1);
    size = Math.sqrt(Math.abs(wide * high));
    if (size > 0 && (wide !== high || wide < 0)) own = new Stretch(wide / size, 0, 0, high / size);
  } else size = Math.max(0, finite(call, "scale", scale));
  inner.scale = outer.scale * size;
  inner.stretch = outer.stretch ? outer.stretch.after(angle, own) : own;
  inner.angle = outer.stretch ? outer.angle : (outer.angle + angle) % (2 * Math.PI);
  inner.opacity = outer.opacity * opacityOf(call, opacity);
  return inner;
}
