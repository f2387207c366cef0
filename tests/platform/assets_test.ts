import assert from "node:assert/strict";
import { loadImage } from "../../mod.ts";

Deno.test("a sheet has as many whole frames as fit, and at least one", async () => {
  const url = `data:image/svg+xml,${encodeURIComponent('<svg width="8" height="6"/>')}`;
  const load = (width, height) => loadImage(url, { frame: { width, height } });
  assert.equal((await load(4, 2)).frames, 6);
  assert.deepEqual([(await load(3, 2)).frames, (await load(4, 4)).frames], [6, 2]);
  await assert.rejects(load(9, 2), /9×2/);
  await assert.rejects(load(4, 7), /4×7/);
});
