import assert from "node:assert/strict";
import { begin } from "../support/pictures.ts";

const places = Array.from({ length: 3000 }, (_, i) => [i * 0.013 - 9, i * 0.007, i * 0.011]);

function sample(seed, dimensions, before = () => {}) {
  using instance = begin(before, {}, { seed });
  return places.map((place) => instance.state.noise(...place.slice(0, dimensions)));
}

Deno.test("noise is smooth, fills -1 to 1, and differs between seeds even at the origin", () => {
  for (const dimensions of [1, 2, 3]) {
    const values = sample(1, dimensions);
    assert.ok(
      values.every((value, i) =>
        Math.abs(value) <= 1 && Math.abs(value - (values[i - 1] ?? value)) < 0.15
      ),
    );
    assert.ok(Math.min(...values) < -0.6 && Math.max(...values) > 0.6);
  }
  const atOrigin = [0, 1, 2, 3].map((seed) => begin(() => {}, {}, { seed }).state.noise(0));
  assert.equal(new Set(atOrigin).size, 4);
});

Deno.test("noise depends on the seed alone, and takes no random numbers", async () => {
  assert.deepEqual(sample(5, 3, (sim) => void sim.random.float()), sample(5, 3));
  let inView;
  using first = begin((sim) => void sim.view(() => inView = sim.noise(0.3))), second = begin();
  await first.frame();
  assert.equal(first.state.random.float(), second.state.random.float());
  assert.equal(inView, second.state.noise(0.3));
  assert.throws(() => second.state.noise(0, NaN), /sim\.noise: y must be a finite number/);
});
