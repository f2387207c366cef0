import assert from "node:assert/strict";
import { swarm } from "../../examples/swarm.ts";
import { start } from "../../mod.ts";

Deno.test("the swarm gathers round the pointer, and scatters from a press", () => {
  using run = start(swarm, { params: { particles: 2000 } });
  const { x, y } = run.state.stars$.value;
  const mean = (of) => x.reduce((sum, _, i) => sum + of(i), 0) / x.length;
  const spread = () => mean((i) => Math.hypot(x[i] - 300, y[i]));
  run.input.pointerMove(940, 360);
  run.step(1800);
  assert.ok(Math.abs(mean((i) => x[i]) - 300) < 80);
  const before = spread();
  run.input.pointerDown();
  run.step(180);
  assert.ok(spread() > 1.3 * before);
});
