import assert from "node:assert/strict";
import { assertNear, inkBox, picture } from "../../../support/pictures.ts";

Deno.test("a clip still holds after a clip inside it has ended", async () => {
  const frame = await picture(
    (pen) =>
      pen.group({ clip: { x: 0, y: 0, width: 20, height: 10 } }, () => {
        pen.group({ clip: { x: 0, y: 0, radius: 3 } }, () => pen.rect(0, 0, 99, 99));
        pen.rect(0, 0, 999, 999);
      }),
    { width: 128, height: 96 },
  );
  assert.deepEqual(inkBox(frame), { left: 54, top: 43, right: 74, bottom: 53 });
});

Deno.test("translucent pixels keep their colour when the canvas draws beside them", async () => {
  const options = { width: 16, height: 16, background: "#ff804080" };
  const { data } = await picture((pen) => pen.ellipse(0, 0, 3, 2), options);
  assertNear([...data.subarray(0, 4)], [255, 128, 64, 128], 1);
});
