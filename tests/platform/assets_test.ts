import assert from "node:assert/strict";
import { loadImage } from "../../mod.ts";

Deno.test("a sheet must be a whole number of frames, both across and down", async () => {
  const url = `data:image/svg+xml,${encodeURIComponent('<svg width="8" height="6"/>')}`;
  const load = (width, height) => loadImage(url, { frame: { width, height } });
  assert.equal((await load(4, 2)).frames, 6);
  await assert.rejects(load(3, 2), /not a whole number of frames of 3×2/);
  await assert.rejects(load(4, 4), /not a whole number of frames of 4×4/);
});
