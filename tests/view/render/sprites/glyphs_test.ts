import assert from "node:assert/strict";
import { assertNear, assertSameFrame, inkOf, picture } from "../../../support/pictures.ts";

const SIZE = { width: 200, height: 60 }, SCREEN = { space: "screen" };

/** A label, perhaps after so many others in its style that it is set from glyphs. */
async function label(text, style, crowded, also = () => {}) {
  return await picture(
    (pen) => {
      for (let n = 0; n < 20 && crowded; n++) pen.text(n, 0, 0, { ...style, opacity: 0 });
      also(pen);
      pen.text(text, 100, 30, style);
      also(pen);
    },
    SIZE,
    SCREEN,
  );
}

const gapOf = (a, b) =>
  a.data.reduce((most, byte, at) => Math.max(most, Math.abs(byte - b.data[at])), 0);

Deno.test("a label in a crowd looks as it does alone, with its spacing, anchor and weight", async () => {
  const styles = [
    { size: 12 },
    { size: 13, align: "left", baseline: "top", fill: "#0c0", font: "italic serif" },
    { size: 11, align: "right", baseline: "bottom", fill: "#08f", font: "bold monospace" },
  ];
  let differ = 0;
  for (const style of styles) {
    for (const text of ["no. 1234", "AVATAR Té, y?", "office", " a ", "two\nlines", "שלום"]) {
      const [alone, crowded] = [await label(text, style, false), await label(text, style, true)];
      // A glyph may be a quarter of a pixel from where the canvas would put it.
      assert.ok(gapOf(alone, crowded) <= 110, `${text} is off by ${gapOf(alone, crowded)}`);
      assertNear(inkOf(crowded) / inkOf(alone), 1, 0.02);
      differ += gapOf(alone, crowded);
    }
  }
  assert.ok(differ > 0, "No label was set from glyphs");
});

Deno.test("a label in a crowd is drawn once, when the canvas takes it with the shapes around it", async () => {
  const rings = (pen) => {
    for (let n = 0; n < 60; n++) pen.circle(100, 30, 90 + n / 9, { stroke: "red", dash: [9] });
  };
  const style = { size: 12, fill: "#0008" };
  assertSameFrame(
    await label("no. 12", style, true, rings),
    await label("no. 12", style, false, rings),
  );
});
