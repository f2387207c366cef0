import assert from "node:assert/strict";
import { fc } from "../../deps/fast_check.ts";
import { Moment } from "../../model/change/moment.ts";

const edits = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.nat(7)), { maxLength: 8 });
const node = () => ({
  n: 0,
  bytes: new Uint8Array(5),
  links: new Map(),
  set: new Set(),
  day: new Date(0),
  list: [],
});

function edit(nodes, [a, b, kind], turn) {
  const edited = nodes[a];
  if (kind === 0) edited.n++;
  else if (kind === 1) edited.bytes[b % 5]++;
  else if (kind === 2) edited.day.setTime(+edited.day + 1);
  else if (kind === 3) edited.set.add({ turn });
  else if (kind === 4) edited.list.push(turn);
  else if (kind === 5) edited[`new${Object.keys(edited).length}`] = undefined;
  else edited.links.set({ turn }, nodes[b]);
  return edited;
}

function reachable(start) {
  const found = new Set([start]);
  for (const each of found) for (const other of each.links.values()) found.add(other);
  return [...found];
}

Deno.test("a moment gives the value as it was, and a part is itself just as long as it is unchanged", async () => {
  await fc.assert(
    fc.property(edits, edits, (before, after) => {
      const nodes = Array.from({ length: 6 }, node);
      before.forEach((each, turn) => edit(nodes, each, turn));
      const moment = new Moment(nodes),
        expected = structuredClone(nodes),
        reach = nodes.map(reachable);
      const edited = after.map((each, turn) => edit(nodes, each, 10 + turn));
      const recalled = moment.recall(), copy = moment.copy();
      for (const each of [recalled, copy]) assert.deepEqual(structuredClone(each), expected);
      nodes.forEach((each, i) => {
        assert.equal(recalled[i] === each, !reach[i].some((part) => edited.includes(part)));
        assert.notEqual(copy[i], each);
      });
      assert.equal(moment.restore(), nodes);
      assert.deepEqual(structuredClone(nodes), expected);
    }),
    { seed: 3, numRuns: 100 },
  );
});
