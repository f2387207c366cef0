/** An affine map, in the order that Canvas 2D and SVG give its numbers. */
export type Matrix = readonly [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function times([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ];
}

export function inverse([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return times([d / det, -b / det, -c / det, a / det, 0, 0], [1, 0, 0, 1, -e, -f]);
}

/** The value of a `transform` attribute, or false where none is needed. */
export function transformOf(matrix: Matrix): string | false {
  return matrix !== IDENTITY && `matrix(${matrix.map((value) => +value.toPrecision(8)).join(" ")})`;
}
