import assert from "node:assert/strict";
import { overlaps, simulation, slide, start } from "../../../mod.ts";
import { assertNear } from "../../support/pictures.ts";

const within = (setup, seed = 0) => start(simulation({ seed }, setup)).dispose();
const boxAt = (x, y, vx = 0, vy = 0, width = 0.8, height = 0.8) => ({
  x,
  y,
  vx,
  vy,
  width,
  height,
});
const normals = (hits) => hits.map(({ normal }) => `${normal.x},${normal.y}`).join(" ");
const cellsOf = (grid) =>
  [...grid.cells].flatMap((value, i) =>
    value ? { x: i % grid.columns, y: Math.floor(i / grid.columns), width: 1, height: 1 } : []
  );

Deno.test("a box lands on a tile, slides on, and says what it hit", () =>
  within((sim) => {
    const map = sim.grid(10, 5), box = boxAt(2, 3, 1, -4, 1, 1);
    map.fill((_, _x, y) => y === 0 ? 1 : 0);
    const thing = { x: 2, y: 0, width: 1, height: 1 };
    assert.deepEqual(slide(box, 1, { against: map }), [
      { thing, normal: { x: 0, y: 1 }, time: 0.5, speed: 4 },
    ]);
    assert.deepEqual(box, boxAt(3, 1, 1, 0, 1, 1));
  }));

Deno.test("it does not catch on the joins of a floor or a wall, of tiles or of boxes", () =>
  within((sim) => {
    const map = sim.grid(60, 60);
    map.fill((_, x, y) => x === 0 || y === 0 ? 1 : 0);
    for (const against of [map, cellsOf(map), cellsOf(map).reverse()]) {
      for (const size of [0.3, 0.8, 1, 2.1]) {
        for (const speed of [6, 7.3, 30]) {
          const walker = boxAt(55, 0.5 + size / 2, -speed, 0, size, size);
          const slider = boxAt(0.5 + size / 2, 55, 0, -speed, size, size);
          for (let tick = 0; tick < 100; tick++) {
            walker.vy = slider.vx = -0.5;
            assert.equal(normals(slide(walker, 1 / 60, { against })), "0,1");
            assert.equal(normals(slide(slider, 1 / 60, { against })), "1,0");
          }
          assertNear(walker.x, 55 - speed * 100 / 60, 1e-9);
          assert.equal(walker.y, 0.5 + size / 2);
        }
      }
    }
  }));

Deno.test("at any speed it ends in no tile, and a grid acts as its boxes do", () => {
  for (let seed = 0; seed < 20; seed++) {
    within((sim) => {
      const { random } = sim, map = sim.grid(14, 14);
      map.fill((_, x, y) => x % 13 === 0 || y % 13 === 0 || x > 4 && random.chance(0.2) ? 1 : 0);
      const cells = cellsOf(map), size = () => random.pick([0.5, 1, 2, random.float(0.1, 2)]);
      const speed = () => random.pick([0, 60, -60, random.normal(0, 30), random.normal(0, 1e7)]);
      const box = boxAt(2.5, 6, 0, 0, size(), size());
      for (let tick = 0; tick < 200; tick++) {
        const twin = { ...Object.assign(box, { vx: speed(), vy: speed() }) };
        slide(box, 1 / 60, { against: map });
        slide(twin, 1 / 60, { against: cells });
        assertNear(Math.hypot(box.x - twin.x, box.y - twin.y), 0, 1e-6);
        assert.ok(overlaps(box, map.bounds) && !cells.some((cell) => overlaps(box, cell)));
      }
    }, seed);
  }
});

Deno.test("it reads only the cells along its path, however large the map", () =>
  within((sim) => {
    const reads = (side, box) => {
      let count = 0;
      const against = sim.grid(side, side, { type: Uint8Array });
      slide(box, 1, { against, solid: () => ++count < 0 });
      return count;
    };
    assert.equal(reads(2000, boxAt(5, 5, 0.1, 0.1)), reads(10, boxAt(5, 5, 0.1, 0.1)));
    assert.ok(reads(2000, boxAt(-1e9, -1e9, 1e12, 1e12)) < 20 * 2000);
  }));

Deno.test("solid picks the tiles, a grid wraps, and inside is a wall", () =>
  within((sim) => {
    const map = sim.grid(10, 1, { wrap: "x" }), box = boxAt(5, 0, 100, 0, 1, 1);
    map.set(7, 0, 2);
    map.set(1, 0, 1);
    slide(box, 1, { against: [map], solid: (tile) => tile === 1 });
    assert.equal(box.x, 10);
    const inside = { x: 0, y: 0, width: 10, height: 10 }, free = boxAt(0, 0, 100, -50, 2, 2);
    assert.deepEqual(slide(free, 1, { inside }).map(({ thing }) => thing), [inside, inside]);
    assert.deepEqual(free, boxAt(4, -4, 0, 0, 2, 2));
  }));

Deno.test("a box that begins in the floor climbs out, and never falls through", () =>
  within((sim) => {
    const map = sim.grid(10, 4);
    map.fill((_, _x, y) => y < 2 ? 1 : 0);
    for (const against of [map, cellsOf(map)]) {
      const box = boxAt(3.05, 2, 0, -5, 1, 1.6);
      assert.equal(normals(slide(box, 0.1, { against })), "0,1");
      assert.deepEqual([box.x, box.y], [3.05, 2.3]);
    }
  }));

Deno.test("a lift carries a box, and a press does not push it through the floor", () => {
  const floor = { x: 0, y: -0.5, width: 20, height: 1 };
  const ride = (mover, box, told) => {
    for (let tick = 0; tick < 60; tick++) {
      box.vy -= 0.5;
      slide(box, 1 / 60, { against: [floor, told ? mover : { ...mover, vy: 0 }] });
      mover.y += mover.vy / 60;
      assert.ok(box.y >= 0.4);
    }
    return box.y - mover.y;
  };
  assertNear(ride({ x: 0, y: 1, width: 4, height: 1, vy: 3 }, boxAt(0, 1.9), true), 0.9, 1e-9);
  assertNear(ride({ x: 0, y: 1, width: 4, height: 1, vy: 3 }, boxAt(0, 1.9), false), 0.9, 0.06);
  ride({ x: 0, y: 2, width: 4, height: 1, vy: -1.5 }, boxAt(0, 0.4), true);
});

Deno.test("slide refuses what it cannot move or meet, and leaves the box as it was", () =>
  within((sim) => {
    const box = boxAt(0, 0, 1e9, 0), endless = sim.grid(2, 2, { wrap: true });
    for (
      const [call, message] of [
        [() => slide({ x: 0, y: 0, radius: 1 }, 1), /box\.width must be/],
        [() => slide({ ...box, vy: undefined }, 1), /box\.vy must be/],
        [() => slide(box, 1, { agianst: [] }), /Did you mean "against"/],
        [() => slide(box, 1, { against: [{ x: 0, y: 0, radius: 1 }] }), /grids and boxes/],
        [() => slide(box, 1, { against: sim.grid(2, 2, { neighbours: 6 }) }), /not hexagons/],
        [() => slide(box, 1, { against: endless }), /over 1,000,000 cells/],
      ]
    ) assert.throws(call, message);
    assert.equal(box.x, 0);
  }));

Deno.test("points, circles and boxes overlap, either way round, and touching is not enough", () => {
  const box = { x: 0, y: 0, width: 4, height: 2 }, disc = (x, y, radius) => ({ x, y, radius });
  for (
    const [a, b, expected] of [
      [box, { x: 2, y: 1 }, true],
      [box, { x: 2.01, y: 0 }, false],
      [box, { ...box, x: 3.9, y: 1.9 }, true],
      [box, { ...box, x: 4 }, false],
      [box, disc(5, 5, 5.01), true],
      [box, disc(5, 5, 4.99), false],
      [box, disc(0, 0, 0.1), true],
      [disc(0, 0, 2), disc(3, 4, 3), false],
      [disc(0, 0, 2), disc(3, 4, 3.01), true],
      [disc(0, 0, 5), { x: 3, y: 4 }, true],
      [disc(0, 0, 5), { x: 4, y: 4 }, false],
      [{ x: 1, y: 2 }, { x: 1, y: 2 }, true],
      [{ x: 1, y: 2 }, { x: 1, y: 3 }, false],
    ]
  ) {
    assert.deepEqual(
      [overlaps(a, b), overlaps(b, a)],
      [expected, expected],
      JSON.stringify([a, b]),
    );
  }
  assert.throws(() => overlaps(box, { x: 0, y: 0, width: 1 }), /b\.height must be/);
});

Deno.test("a box inside a floor leaves by the top, though the next tile is nearer", () =>
  within((sim) => {
    const map = sim.grid(5, 3), box = boxAt(2.3, 1.2, 0, 0, 0.2, 0.2);
    map.fill((_, _x, y) => y < 2 ? 1 : 0);
    slide(box, 0, { against: map });
    assertNear([box.x, box.y], [2.3, 1.6], 1e-9);
  }));
