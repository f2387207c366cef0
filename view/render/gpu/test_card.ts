// A tiny picture that uses each feature of a device, so that a faulty driver is found at once.

import { pack } from "../../list/packed_colour.ts";
import { Surface } from "../surface.ts";
import * as D from "./device.ts";

const BLUE = pack(0, 0, 200, 255), RED = pack(200, 0, 0, 255), WHITE = -1;

/** The card is five pixels wide. Its lower row is blue, and this is its upper one. */
const UPPER = [BLUE, pack(100, 0, 100, 255), pack(200, 0, 200, 255), RED, WHITE];

/** Draws the card, and throws unless `read` then gives its bytes, row by row from the top. */
export function checkTestCard(device: D.Device, read: (all: Surface) => ArrayLike<number>): void {
  const surface = new Surface(UPPER.length, 2), all = { ...surface, x: 0, y: 0 };
  device.resize(all.width, all.height);
  const back = device.newTexture(), front = device.newTexture();
  const sprites = new Int32Array(3 * D.SPRITE_ROW), start = 2 * D.SPRITE_ROW - 1;
  sprites[start + 1] = pack(128, 128, 128, 128);
  device.reserveSprites(3);
  device.uploadSprites(sprites, 1, 3);
  surface.pixels.fill(BLUE);
  device.upload(back, surface, all);
  surface.pixels[4] = WHITE;
  device.upload(back, surface, { x: 4, y: 0, width: 1, height: 1 });

  const half = D.LINE_PARTS / 2, detail = D.QUAD_DETAIL_SHIFT;
  const quads = [
    [0, 0, 2, 1, RED, start << detail | D.SPRITE_QUAD],
    [2, 0, 3, 1, RED, D.ADDING | D.FILLED_QUAD],
    [7 * half, half, half, 0, RED, D.LINE_PARTS << detail | D.FLAT_ENDS | D.LINE_QUAD],
  ];
  device.begin(front);
  device.draw(Int32Array.from(quads.flat()), quads.length);
  device.beginFrame([all]);
  for (const texture of [back, front]) device.drawTexture(texture, all, false, D.IN_PLACE);
  // A later frame must leave alone all that lies outside its areas.
  device.beginFrame([{ ...all, y: 1, height: 1 }]);
  device.drawTexture(back, all, false, D.IN_PLACE);
  device.check();

  const found = read(surface);
  surface.pixels.set(UPPER);
  if (surface.bytes.some((byte, at) => !(Math.abs(byte - found[at]) <= 3))) {
    throw new Error("the GPU drew a test picture wrongly");
  }
}
