// The shaders use only what all drivers do alike. They work in high precision, in pixels of the
// picture and never in world units. Sprites are fetched by whole coordinates, with no filter. No
// varying is `flat`, which Metal and Direct3D only emulate, so the fragment shader rounds integers.
//
// Both programs output premultiplied colour for one blend function, in which an alpha of 0 adds.

import * as device from "./device.ts";

const { ADDING, FILLED_QUAD, FLAT_ENDS, LINE_PARTS, LINE_QUAD, QUAD_DETAIL_SHIFT } = device;
const { SPRITE_QUAD, SPRITE_ROW } = device;

// `target` is the size of what is drawn on, and then 1 if its first row is at the bottom.
const COMMON = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec3 target;
`;

const VERTEX = `${COMMON}
layout(location = 0) in vec2 corner;
void place(vec2 pixel) {
  vec2 at = 2. * pixel / target.xy - 1.;
  gl_Position = vec4(at.x, target.z > 0. ? -at.y : at.y, 0, 1);
}
`;

const FRAGMENT = `${COMMON}
uniform sampler2D source;
out vec4 result;
vec2 pixel() {
  return vec2(gl_FragCoord.x, target.z > 0. ? target.y - gl_FragCoord.y : gl_FragCoord.y);
}
`;

/**
 * The vertex and fragment shaders that draw quads. A line's coverage is as in raster/segment.ts.
 * Additive colour is rounded as in pixel.ts, since a crowd of faint specks multiplies any
 * difference.
 */
export const QUAD_SHADERS: [string, string] = [
  `${VERTEX}
layout(location = 1) in ivec4 box;
layout(location = 2) in vec4 tint;
layout(location = 3) in int how;
out vec4 colour, shape;
out vec3 more;
void main() {
  int sort = how & ${FLAT_ENDS - 1}, detail = how >> ${QUAD_DETAIL_SHIFT};
  float weight = (255. * tint.a + step(.5, tint.a)) / 256.;
  colour = weight * vec4(tint.rgb, (how & ${ADDING}) == 0 ? 1 : 0);
  if (sort == ${LINE_QUAD}) {
    vec4 line = vec4(box) / ${LINE_PARTS}.;
    float halfLength = length(line.zw), reach = float(detail) / ${2 * LINE_PARTS}. + .5;
    vec2 along = halfLength > 0. ? line.zw / halfLength : vec2(1, 0);
    vec2 side = (2. * corner - 1.) * (vec2(halfLength, 0) + reach + .25);
    shape = vec4(line.xy, along);
    more = vec3(how & ${ADDING - 1}, halfLength, reach);
    place(line.xy + side.x * along + side.y * vec2(-along.y, along.x));
  } else {
    shape = vec4(box.xy, detail % ${SPRITE_ROW}, detail / ${SPRITE_ROW});
    more = vec3(sort, box.z - box.x, 0);
    place(vec2(box.xy) + corner * vec2(box.zw - box.xy));
  }
}`,
  `${FRAGMENT}
in vec4 colour, shape;
in vec3 more;
void main() {
  int sort = int(more.x + .5);
  if (sort == ${FILLED_QUAD}) result = colour;
  else if (sort == ${SPRITE_QUAD}) {
    ivec2 within = ivec2(pixel() - shape.xy), start = ivec2(shape.zw + .5);
    int at = start.x + within.y * int(more.y + .5) + within.x;
    result = colour * texelFetch(source, ivec2(at % ${SPRITE_ROW}, start.y + at / ${SPRITE_ROW}), 0);
  } else {
    vec2 off = pixel() - shape.xy;
    float across = abs(off.x * shape.w - off.y * shape.z), beyond = abs(dot(off, shape.zw)) - more.y;
    float inside = more.z - across;
    if (sort == ${LINE_QUAD}) inside = more.z - length(vec2(across, max(beyond, 0.)));
    else if (beyond > -.5) inside = clamp(inside, 0., 1.) * min(2. * more.y, .5 - beyond);
    result = colour * clamp(inside, 0., 1.);
  }
  if (colour.a == 0.) result = floor(255. * result + .501) / 255.;
}`,
];

/** The vertex and fragment shaders that draw a texture over an area. */
export const TEXTURE_SHADERS: [string, string] = [
  `${VERTEX}
uniform vec4 area;
void main() {
  place(area.xy + corner * area.zw);
}`,
  `${FRAGMENT}
uniform vec4 turn, shift;
uniform float covers;
void main() {
  vec2 at = shift.xy + vec2(dot(turn.xy, pixel()), dot(turn.zw, pixel()));
  bool on = all(greaterThanEqual(at, shift.zw)) && all(lessThan(at, shift.zw + target.xy));
  result = on ? textureLod(source, (at - shift.zw) / target.xy, 0.) * vec4(1, 1, 1, covers) : vec4(0);
}`,
];
