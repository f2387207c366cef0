import assert from "node:assert/strict";
import { charges } from "../../examples/charges.ts";
import { start } from "../../mod.ts";
import { lift, moveTo, pressAt, tap } from "../support/hands.ts";
import { assertNear, rgb } from "../support/pictures.ts";

Deno.test("a dragged charge takes its picture and its potential along, and Reset undoes all", async () => {
  using run = start(charges);
  const { charges$, ring$ } = run.state, first = structuredClone([charges$.value, ring$.value]);
  pressAt(run, 210, 240);
  moveTo(run, 180, 420);
  lift(run);
  assertNear([charges$.value[0].x, charges$.value[0].y], [-2, -2]);
  assert.equal(`${rgb(await run.frame(), 180, 432)}`, "214,64,58");
  // It is now in the middle of the probe's ring, one metre from the probe.
  const x = -2 + Math.cos(3 / 60), y = -2 + Math.sin(3 / 60);
  const volts = 8.988 * (2 - 1 / Math.hypot(x - 2, y - 1.5) - 1 / Math.hypot(x - 1, y + 2));
  assertNear(run.measures.potential, volts, 1e-6);
  pressAt(run, 180, 470);
  moveTo(run, 900, 470);
  lift(run);
  assertNear(ring$.value.x, 3.7);
  tap(run, 834, 480);
  assert.deepEqual(charges$.value.map(({ q }) => q), [2, -1, -1, -1]);
  tap(run, 760, 548);
  assert.deepEqual([charges$.value, ring$.value], first);
});
