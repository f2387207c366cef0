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

Deno.test("noise far from the origin is still smooth noise, with no seam on the way", () => {
  using run = begin();
  const { noise } = run.state;
  // Along x, 32 bits run out at these places: in two dimensions, and in three.
  const seams = [2 ** 31 / (0.5 + Math.sqrt(3) / 2), 2 ** 31 * 0.75];
  for (const far of [...seams, 6e9, 1.7e12].flatMap((x) => [x, -x])) {
    for (const at of [(x) => noise(x), (x) => noise(0, x), (x) => noise(x, 1, 2)]) {
      const values = Array.from({ length: 15_000 }, (_, i) => at(far - 150 + i / 50));
      assert.ok(values.every((value, i) => Math.abs(value - (values[i - 1] ?? value)) < 0.2));
      for (const part of [values.slice(0, 1000), values.slice(-1000)]) {
        assert.ok(Math.min(...part) < -0.3 && Math.max(...part) > 0.3, `at ${far}`);
      }
    }
  }
  assert.equal(new Set([1e18, 1e20, 1e30, 1e300].map((x) => noise(x))).size, 4);
});

Deno.test("noise has the values that recordings hold", () => {
  using run = begin(() => {}, {}, { seed: 1 });
  const { noise } = run.state;
  assert.deepEqual([noise(0.3), noise(1.5e9, -7), noise(-1.5e9, 2, 3)], [
    0.3526638561787863,
    0.7806641383720343,
    -0.7952775176494089,
  ]);
});
