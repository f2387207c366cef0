import assert from "node:assert/strict";
import { Canvas } from "../deps/skia_canvas.ts";
import * as library from "../mod.ts";
import { folder, mod, runAll, testWith, typeCheck } from "./support/system.ts";

const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/** The examples in the doc comments of a public name, importing mod.ts from where it is. */
function examplesOf(name) {
  const exported = new RegExp(`^export \\{[^}]*\\b${name}\\b[^}]*\\} from "(.*)"`, "m");
  const file = new URL(Deno.readTextFileSync(new URL(mod)).match(exported)[1], mod);
  const documented = new RegExp(
    `/\\*\\*((?:(?!\\*/)[^])*)\\*/\\nexport (?:async )?(?:function|const) ${name}\\b`,
    "g",
  );
  return [...Deno.readTextFileSync(file).matchAll(documented)]
    .flatMap(([, comment]) => [...comment.replace(/^ \* ?/gm, "").matchAll(/```ts\n([^]*?)```/g)])
    .map(([, code]) => code.replace(/from "(\.[^"]*)"/g, (_, to) => `from "${new URL(to, file)}"`));
}

// RxJS documents itself.
const names = Object.keys(library).filter((name) => name !== "rx");

Deno.test("each public function has an example that uses it and asserts something", () => {
  const shows = (name) => (code) =>
    new RegExp(`\\b${name}[(.]`).test(code) && /\bassert[(.]/.test(code);
  assert.deepEqual(names.filter((name) => !examplesOf(name).some(shows(name))), []);
});

testWith([FONT], "each example in a doc comment type-checks and runs", async () => {
  using dir = folder();
  // The files that the examples load.
  Deno.copyFileSync(FONT, dir.file("title.ttf"));
  const sheet = new Canvas(64, 16, { gpu: false });
  sheet.getContext("2d");
  Deno.writeFileSync(dir.file("hero.png"), sheet.toBufferSync("png"));
  const beep = library.simulation({ seconds: 0.1 }, (sim) => sim.play(library.tone()));
  await library.save(beep, dir.file("beep.wav"));

  const files = names.flatMap((name) =>
    examplesOf(name).map((code, n) => dir.write(`${name}_${n}.ts`, code))
  );
  await typeCheck(dir, files);
  await runAll(dir, files);
});
