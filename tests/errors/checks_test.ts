import assert from "node:assert/strict";
import * as checks from "../../errors/checks.ts";
import { show } from "../../errors/mistake.ts";

Deno.test("each check takes the ends of its range, and refuses what is just beyond them", () => {
  const ranges = [
    [checks.finite, [-1e308, 1e308], [Infinity, NaN, "1", null]],
    [checks.positive, [1e-300], [0, Infinity]],
    [checks.notNegative, [0], [-1e-300, Infinity]],
    [checks.probability, [0, 1], [-1e-9, 1 + 1e-9, NaN, "1"]],
    [(...given) => checks.whole(...given, 1, 3), [1, 3], [0, 4, 1.5]],
    [checks.checkBoolean, [true, false], [0, "true"]],
  ];
  for (const [check, good, bad] of ranges) {
    for (const value of good) assert.equal(check("call", "it", value), value);
    for (const value of bad) assert.throws(() => check("call", "it", value), /call: it must be/);
  }
});

Deno.test("options must be an object", () => {
  for (const options of [[], null, 1]) {
    assert.throws(() => checks.checkOptions("call", options, ["a"]), /must be an object \{ a \}/);
  }
});

Deno.test("a large value is short in a message", () => {
  assert.equal(show("a".repeat(1000)), `"${"a".repeat(57)}..."`);
  assert.equal(show({ ..."abcdefgh" }), "an object { 0, 1, 2, 3, 4, 5, ... }");
});
