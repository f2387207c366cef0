// How the pool stores a sprite: the pixels of a shape that has been drawn once, as lists that blend
// without a branch. A pixel's offset counts from the sprite's top left corner, in rows as long as
// the frame's. After the header come three lists:
//
//                    long runs         solid pixels      the rest
//   a mask           offset, length    offset            offset << 8 | weight
//   a colour sprite  the same, colours offset, colour    offset << 8 | weight, colour × weight
//
// See list/head.ts on how to use these constants.

// Places in a header: the box relative to the pixel that holds the shape's centre, and the
// addresses where the lists end.
export const DX = 0, DY = 1, WIDTH = 2, HEIGHT = 3, RUNS_END = 4, SOLID_END = 5, SOFT_END = 6;
export const HEADER = 7;
