import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { fc } from "../../deps/fast_check.ts";
import { shape } from "../../mod.ts";
import { Snapshot } from "../../model/change/snapshot.ts";
import { copy } from "../../model/change/values.ts";

const changes = (before, after) => new Snapshot(before).update(after);

// Few leaves, so that two random values are often equal or nearly so.
const leaf = fc.constantFrom(0, 1, NaN, "", "1", true, null, undefined, 1n);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("a", "b"), tie("value"), { noNullPrototype: true }),
    tie("value").map((item) => new Map([["key", item]])),
    leaf.map((item) => new Set([item])),
    fc.array(fc.constantFrom(1, NaN), { maxLength: 2 }).map((items) => new Float32Array(items)),
  ),
}));

function containers(item, found = []) {
  if (typeof item !== "object" || item === null) return found;
  found.push(item);
  for (const inner of item instanceof Map ? item.values() : Object.values(item)) {
    containers(inner, found);
  }
  return found;
}

Deno.test("over any series of values, a change is just what deep equality calls one", async () => {
  const series = fc.array(value, { minLength: 2 });
  await fc.assert(
    fc.property(series, ([first, ...rest]) => {
      const snapshot = new Snapshot(first);
      rest.reduce((before, after) => {
        assert.equal(snapshot.update(after), !isDeepStrictEqual(before, after));
        assert.equal(snapshot.update(structuredClone(after)), false);
        assert.deepEqual(copy(after), after);
        return after;
      }, first);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("a change in place, at any depth, is found once", async () => {
  await fc.assert(
    fc.property(value, fc.nat(), (inner, pick) => {
      const state = { inner: structuredClone(inner) }, snapshot = new Snapshot(state);
      const all = containers(state), target = all[pick % all.length];
      fc.pre(!(target instanceof Float32Array) || target.length > 0);
      if (target instanceof Map) target.set("key", 7);
      else if (target instanceof Set) target.add(7);
      else target[0] = 7;
      assert.deepEqual([snapshot.update(state), snapshot.update(state)], [true, false]);
    }),
    { seed: 2, numRuns: 500 },
  );
});

Deno.test("key order, the sign of zero and the sharing of parts are no change", () => {
  const row = [1, 2];
  assert.equal(changes({ x: 1, y: 0 }, { y: -0, x: 1 }), false);
  assert.equal(changes([row, row], [[1, 2], [1, 2]]), false);
  assert.equal(changes({ x: 1, y: 2 }, { y: 1, x: 2 }), true);
});

Deno.test("a class, a date and a kind of array all count", () => {
  class Point {
    x = 1;
  }
  assert.equal(changes(new Point(), new Point()), false);
  assert.equal(changes(new Point(), { x: 1 }), true);
  assert.equal(changes(new Date(1), new Date(2)), true);
  assert.equal(changes(new Uint8Array(1), new Int8Array(1)), true);
});

Deno.test("shapes and functions compare by identity, and are not copied", () => {
  const dot = () => shape((pen) => pen.circle(0, 0, 1)), one = dot();
  assert.deepEqual([changes([one, dot], [one, dot]), changes([one], [dot()])], [false, true]);
  assert.equal(copy({ one }).one, one);
});

Deno.test("dense graphs and long chains are walked and copied whole", () => {
  const graph = Array.from({ length: 200 }, () => ({ n: 0, friends: [] }));
  for (const node of graph) node.friends = [...graph];
  const chain = Array.from({ length: 100_000 }, () => ({ n: 0 }));
  chain.forEach((link, i) => link.next = chain[(i + 1) % chain.length]);
  for (const nodes of [graph, chain]) {
    const snapshot = new Snapshot(nodes[0]);
    assert.equal(snapshot.update(copy(nodes[0])), false);
    nodes.at(-1).n++;
    assert.deepEqual([snapshot.update(nodes[0]), snapshot.update(nodes[0])], [true, false]);
  }
});
