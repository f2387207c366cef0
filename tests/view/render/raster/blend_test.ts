import assert from "node:assert/strict";
import { fc } from "../../../../deps/fast_check.ts";
import { blendRun } from "../../../../view/render/raster/blend.ts";

Deno.test("blending rounds each channel rightly, and none spills into another", async () => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 254, 255)),
    colour = fc.tuple(byte, byte, byte);
  await fc.assert(
    fc.property(colour, colour, fc.nat(256), fc.boolean(), (under, over, weight, adds) => {
      const bytes = Uint8Array.of(...under, 255, ...over, 255),
        pixels = new Int32Array(bytes.buffer);
      blendRun(pixels, 0, 1, pixels[1], weight, adds);
      const exact = under.map((u, c) =>
        Math.min(255, Math.round(u + (over[c] - (adds ? 0 : u)) * weight / 256))
      );
      assert.deepEqual([...bytes.subarray(0, 4)], [...exact, 255]);
    }),
    { seed: 10, numRuns: 5000 },
  );
});
