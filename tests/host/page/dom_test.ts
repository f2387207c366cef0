import assert from "node:assert/strict";
import { fileName } from "../../../host/page/dom/dom.ts";

Deno.test("a saved file is named by the words of its title, in any script", () => {
  const titles = ["Wolves & Sheep", "¡Pong!", "जुगनू", "🐛"];
  assert.deepEqual(titles.map((title) => fileName(title, "ts")), [
    "wolves-sheep.ts",
    "pong.ts",
    "जुगनू.ts",
    "glowworm.ts",
  ]);
});
