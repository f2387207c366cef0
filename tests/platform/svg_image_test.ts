import assert from "node:assert/strict";
import { loadImage } from "../../mod.ts";
import { assertNear, inkBox, picture, rgb } from "../support/pictures.ts";

const SQUARE = { width: 40, height: 40 };
const load = (text) => loadImage(`data:image/svg+xml,${encodeURIComponent(text)}`);
const svg = (body, attributes = 'width="40" height="40"') =>
  load(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`);
const shown = (image, style) => picture((pen) => pen.image(image, 0, 0, style), SQUARE);
const filled = (attributes) => `<rect width="40" height="40" ${attributes}/>`;

// Colours and sizes are those that Chromium gives.

Deno.test("an SVG image may have references, units, markers, shadows and any CSS colour", async () => {
  const blue = [0, 0, 255];
  const cases = [
    ['<defs><circle id="a" r="9"/></defs><use href="#a" x="20" y="20" fill="blue"/>', blue],
    [
      '<symbol id="a" viewBox="0 0 1 1"><rect width="1" height="1" fill="blue"/></symbol>' +
      '<use href="#a" width="30" height="30"/>',
      blue,
    ],
    ['<rect width="1.5em" height="1.5em" fill="blue"/>', blue],
    [filled('fill="hsl(240, 100%, 50%)"'), blue],
    [filled('style="fill: hsl(240deg 100% 50% / 50%)"'), [127, 127, 255]],
    [`<style>g > rect { fill: rebeccapurple }</style><g>${filled("")}</g>`, [102, 51, 153]],
    [
      `<linearGradient id="red"><stop stop-color="blue"/></linearGradient>${
        filled('fill="url(#red)"')
      }`,
      blue,
    ],
    [
      '<marker id="m" overflow="visible"><circle r="9" fill="blue"/></marker>' +
      '<path d="M0 0L20 20" marker-end="url(#m)"/>',
      blue,
    ],
    [
      '<filter id="f" width="9" height="9"><feDropShadow dx="15" dy="15" stdDeviation="1" ' +
      'flood-color="blue"/></filter><rect width="10" height="10" filter="url(#f)"/>',
      blue,
    ],
  ];
  for (const [body, colour] of cases) {
    assertNear(rgb(await shown(await svg(body)), 20, 20), colour, 2);
  }
});

Deno.test("an SVG image has the size that a browser gives it", async () => {
  const sizes = [
    ['width="3em" height="0.5in"', 48, 48],
    ['viewBox="0 0 100 25"', 300, 75],
    ['viewBox="0,0,50,50" width="100%" height="100%"', 150, 150],
    ["viewBox='0 0 100 50' stroke-width='2' width='2em'", 32, 16],
    ['viewBox="0 0 100 50" height="30"', 60, 30],
    ["", 300, 150],
  ];
  for (const [attributes, ...size] of sizes) {
    const { width, height } = await svg(filled(""), attributes);
    assert.deepEqual([width, height], size, attributes);
  }
  const saved = '\ufeff<?xml version="1.0"?>\r\n<!-- <svg> -->\r\n<svg\r\nviewBox="0 0 1 1"/>\r\n';
  assert.equal((await load(saved)).width, 150);
  assert.equal((await load('\n  <svg width="2em" height="2em"/>')).width, 32);
  await assert.rejects(load("<html></html>"), /is not a PNG, JPEG, WebP, GIF or SVG image/);
});

Deno.test("an SVG image is sharp however much it is enlarged", async () => {
  const half = await svg('<rect width="1" height="2"/>', 'width="2" height="2"');
  const frame = await shown(half, { width: 4000 });
  assert.deepEqual([rgb(frame, 19, 20)[0], rgb(frame, 20, 20)[0]], [0, 255]);
});

Deno.test("text in an SVG image is set in the generic family that it names", async () => {
  const widthIn = async (family) => {
    const text =
      `<text y="20" font-size="12" font-weight="bold" font-family="${family}">iiii</text>`;
    return inkBox(await shown(await svg(text))).right;
  };
  assert.ok(await widthIn("monospace") > 1.4 * await widthIn("serif"));
});
