import assert from "node:assert/strict";
import { compile, forDeno, isEditOf } from "../../tools/playground/compile.ts";

Deno.test("in the playground the program is the main module, and an example that it imports is not", () => {
  const parts = { examples: { ball: { code: "export const size: number = 1;" } } };
  const code = decodeURIComponent(compile('export { size } from "./ball.ts";', parts));
  assert.deepEqual(code.match(/(?<=import\.meta\.main=)\w+/g), ["true", "false"]);
});

Deno.test("guards change no result, and reach every kind of function", async () => {
  const code = `class A { constructor(n) { this.n = n; } get twice() { return 2 * this.n; } }
    class B extends A { constructor() { super(2); } }
    const curried = (a) => (b) => ({ sum: a + b }), all = [];
    function* counted() { for (let n = 0;; n++) yield n; }
    for (const n of counted()) if (n > 2) break; else all[n] = () => n
    export const result = [new B().twice, curried(1)(2).sum, all[2](), await (async () => 5)()];`;
  const guarded = compile(code, {}, { guarded: true });
  const { result } = await import(`data:text/javascript,${encodeURIComponent(guarded)}`);
  assert.deepEqual([result, guarded.match(/--glowwormCalls/g).length], [[4, 3, 2, 5], 8]);
});

Deno.test("a program that is saved for Deno finds the toolkit, examples and their files on the site", () => {
  const parts = { examples: { pong: {} }, assets: [{ name: "floor.png" }] };
  const saved = (code) => forDeno(code, parts, "S");
  assert.equal(saved("import { run } from './mod.ts';"), 'import { run } from "S/mod.ts";');
  assert.equal(saved('import "./examples/pong.ts";'), 'import "S/examples/pong.ts";');
  assert.equal(saved('loadImage("art/floor.png");'), 'loadImage("S/examples/floor.png");');
  const others = 'import { a } from "./mine.ts"; loadImage("mine.png"); pen.text("glowworm");';
  assert.equal(saved(others), others);
});

Deno.test("code is an edit while it keeps half of the lines, however much it adds", () => {
  const before = 'import { a } from "glowworm";\na(1);\na(2);\n});\na(3);\na(4);';
  assert.ok(isEditOf(before, `  a(1);\na(2);\n${"b();\n".repeat(9)}`));
  assert.ok(!isEditOf(before, 'import { a } from "glowworm";\na(1);\n});'));
});
