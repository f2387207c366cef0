import assert from "node:assert/strict";
import { compile } from "../../tools/playground/compile.ts";

Deno.test("in the playground the program is the main module, and an example that it imports is not", () => {
  const parts = { examples: { ball: { code: "export const size: number = 1;" } } };
  const code = decodeURIComponent(compile('export { size } from "./ball.ts";', parts));
  assert.deepEqual(code.match(/(?<=import\.meta\.main=)\w+/g), ["true", "false"]);
});
