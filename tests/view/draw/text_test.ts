import assert from "node:assert/strict";
import { loadFont } from "../../../mod.ts";
import { assertNear, assertSameFrame, inkBox, inkOf, picture } from "../../support/pictures.ts";
import { serve, testWith } from "../../support/system.ts";

const WIDE = { width: 300, height: 200 }, FILE = "examples/abril_fatface.woff2";
const written = (text, style) => picture((pen) => pen.text(text, 0, 0, style), WIDE);

Deno.test("a loaded font is used, from a file or from a server", async () => {
  await using server = serve();
  const local = await loadFont(new URL(`../../../${FILE}`, import.meta.url));
  const heavy = await written("Night", { font: local, size: 60 });
  assert.ok(inkOf(heavy) > 1.2 * inkOf(await written("Night", { size: 60 })));
  assertSameFrame(
    await written("Night", { font: await loadFont(`${server.url}/${FILE}`), size: 60 }),
    heavy,
  );
  await assert.rejects(
    loadFont(import.meta.url),
    /loadFont: .* is not a TTF, OTF, WOFF or WOFF2 font/,
  );
});

Deno.test("a font that the machine lacks is an error, unless the program names another", async () => {
  await assert.rejects(
    written("a", { font: "bold Comic Snas" }),
    /has no font "Comic Snas".*loadFont/,
  );
  for (const font of ["DejaVu Serif", "DejaVu Sans Mono"]) {
    assertSameFrame(
      await written("a", { font: `Comic Snas, ${font}` }),
      await written("a", { font }),
    );
  }
  assertSameFrame(
    await written("a", { font: "Comic Snas, serif" }),
    await written("a", { font: "serif" }),
  );
});

Deno.test("a width wraps a text between words, and inside one only if it must", async () => {
  const style = { font: "DejaVu Sans Mono", size: 20 }, width = 12.1 * 9;
  const cases = {
    "one two three four\n\nfive": "one two\nthree\nfour\n\nfive",
    "a well-meant word": "a well-\nmeant\nword",
    "abcdefghijklm": "abcdefghi\njklm",
  };
  for (const [text, lines] of Object.entries(cases)) {
    const wrapped = await written(text, { ...style, width });
    assertSameFrame(wrapped, await written(lines, style));
    assert.ok(inkBox(wrapped).right - inkBox(wrapped).left <= width + 2);
  }
});

Deno.test("a turned text lies where the canvas would write it, at any anchor", async () => {
  for (const align of ["left", "center", "right"]) {
    for (const baseline of ["top", "middle", "alphabetic", "bottom"]) {
      // The first is filled as outlines. The second, with a font by name, is written.
      const [traced, plain] = await Promise.all(
        ["bold serif", "bold Comic Snas, serif"].map((font) =>
          written("Wag 12\nj", { font, size: 30, angle: 0.4, align, baseline })
        ),
      );
      assertNear(inkBox(traced), inkBox(plain), 1);
      assertNear(inkOf(traced) / inkOf(plain), 1, 0.1);
    }
  }
});

Deno.test("a text's stroke lies behind its fill", async () => {
  const style = { size: 32, fill: "white", stroke: "black", lineWidth: 4 };
  const inTurn = await picture((pen) => {
    pen.text("Game over", 0, 0, { ...style, fill: "none" });
    pen.text("Game over", 0, 0, { ...style, stroke: "none" });
  }, WIDE);
  assertSameFrame(await written("Game over", style), inTurn);
});

Deno.test("each line of a right-to-left paragraph ends on the left, with its punctuation", async () => {
  const style = { font: "DejaVu Sans", size: 30, width: 100 };
  // A mark after the punctuation makes it part of the word before it, whatever the line's direction.
  const marked = (text) => text.replace(/[.,!]/g, "$&\u200f");
  for (const text of ["שלום, עולם גדול.", "مرحبا بالعالم!"]) {
    for (const own of [style, { ...style, width: undefined }, { size: 30, angle: 0.3 }]) {
      assertSameFrame(await written(text, own), await written(marked(text), own));
    }
  }
  const english = "to עולם.";
  assertSameFrame(await written(english, style), await written(`${english}\u200e`, style));
});

const EMOJI_FONT = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

testWith([EMOJI_FONT], "an emoji keeps its colours when it is turned", async () => {
  const frame = await written("a 🍅", { size: 60, angle: 0.4 });
  const red = inkBox(frame, (r, g, b) => r > 200 && g < 100 && b < 100);
  assert.ok(red.right - red.left > 30);
});
