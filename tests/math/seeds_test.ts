import assert from "node:assert/strict";
import { fc } from "../../deps/fast_check.ts";
import { unscramble } from "../../host/recording/version_1.ts";
import { SeededRandom } from "../../math/random.ts";
import { LAST_SEED } from "../../math/seeds.ts";
import { scramble } from "../../math/seeds.ts";

const SEEDS = 4096, DRAWS = 500;
const drawsOf = (seed, draw) => {
  const random = new SeededRandom(seed);
  return Float64Array.from({ length: DRAWS }, () => draw(random));
};

Deno.test("no draw of a seed is related to that of a seed nearby", () => {
  const runs = Array.from({ length: SEEDS }, (_, seed) => drawsOf(seed, (r) => r.float(-1, 1)));
  for (const lag of [1, 2, 3, 4, 8, 16, 32, 100, 1024]) {
    const pairs = SEEDS - lag;
    let squares = 0;
    for (let n = 0; n < DRAWS; n++) {
      let sum = 0;
      for (let seed = 0; seed < pairs; seed++) sum += runs[seed][n] * runs[seed + lag][n];
      const sigmas = 3 * sum / Math.sqrt(pairs);
      assert.ok(Math.abs(sigmas) < 4.5, `draw ${n}, lag ${lag}: ${sigmas} sigma`);
      squares += sigmas * sigmas;
    }
    assert.ok(Math.abs(squares / DRAWS - 1) < 0.25, `lag ${lag}: variance ${squares / DRAWS}`);
  }
});

Deno.test("over 32 repeats, each toss of a coin is as fair as chance allows", () => {
  for (const first of [0, 1, 32, 1000, 2 ** 31]) {
    const runs = Array.from({ length: 32 }, (_, n) => drawsOf(first + n, (r) => +r.chance(0.5)));
    const heads = runs[0].map((_, n) => runs.reduce((sum, run) => sum + run[n], 0));
    assert.ok(heads.every((n) => n >= 4 && n <= 28), `from seed ${first}`);
    const variance = heads.reduce((sum, n) => sum + (n - 16) ** 2, 0) / DRAWS;
    assert.ok(Math.abs(variance - 8) < 1.6, `from seed ${first}: variance ${variance}`);
  }
});

Deno.test("every seed can be had back from its scrambled form", async () => {
  const seeds = fc.integer({ min: 0, max: LAST_SEED });
  await fc.assert(fc.property(seeds, (seed) => scramble(unscramble(seed)) === seed), { seed: 1 });
  assert.deepEqual([scramble(0), scramble(1)], [0, 0x514e28b7]);
});
