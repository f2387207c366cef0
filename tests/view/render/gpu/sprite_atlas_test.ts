import assert from "node:assert/strict";
import { WHITE } from "../../../../view/list/packed_colour.ts";
import { SpriteAtlas } from "../../../../view/render/gpu/sprite_atlas.ts";
import { SpritePool } from "../../../../view/render/sprites/sprite_pool.ts";

Deno.test("the atlas drops its sprites when the pool is emptied and its addresses are used again", () => {
  let uploaded;
  const device = {
    mostSpriteRows: 64,
    reserveSprites() {},
    uploadSprites: (all) => uploaded = all,
  };
  const pool = new SpritePool(16), atlas = new SpriteAtlas(device, pool);
  for (const colour of [WHITE, 0xff0000ff | 0]) {
    const data = new Uint8ClampedArray(Int32Array.of(colour).buffer);
    const address = pool.add({ width: 1, data }, 0, 0, 0, 0, false);
    if (!atlas.starts[address]) atlas.add(address, false);
    atlas.send();
    assert.equal(uploaded[atlas.starts[address]], colour);
    pool.clear();
  }
});
