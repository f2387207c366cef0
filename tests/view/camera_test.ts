import assert from "node:assert/strict";
import { fc } from "../../deps/fast_check.ts";
import { assertNear, begin, collect } from "../support/pictures.ts";

const number = (max) => fc.double({ min: -max, max, noNaN: true });
const point = (max) => fc.record({ x: number(max), y: number(max) });

Deno.test("screen to world and back is the same point, and zoomAt keeps its anchor", async () => {
  using instance = begin();
  const { camera } = instance.state;
  await fc.assert(
    fc.property(point(1e5), number(8), point(1000), number(3), (centre, power, at, factor) => {
      camera.next({ ...centre, zoom: 2 ** power });
      const world = camera.toWorld(at);
      assertNear(camera.toScreen(world), at, 1e-6);
      camera.zoomAt(at, 2 ** factor);
      assertNear(camera.toScreen(world), at, 1e-5);
    }),
    { seed: 5 },
  );
});

Deno.test("the camera maps y up to y down, and fits a box without distorting it", () => {
  using instance = begin();
  const { camera } = instance.state;
  camera.fit({ x: 10, y: 20, width: 100, height: 300 });
  assert.deepEqual(camera.visible, { x: 10, y: 20, width: 400, height: 300 });
  assert.deepEqual(camera.toScreen({ x: 20, y: 30 }), { x: 420, y: 280 });
});

Deno.test("pointer.world follows a camera that moves under a still pointer", () => {
  using instance = begin();
  const { camera, pointer } = instance.state;
  instance.input.pointerMove(600, 300);
  instance.step();
  camera.moveTo({ x: 100, y: 0 });
  assert.equal(pointer.world.x, 300);
  camera.zoomAt({ x: 400, y: 300 }, 2);
  assert.equal(pointer.world.x, 200);
});

Deno.test("follow snaps first, lags by seconds at any rate, and comes to rest", () => {
  for (const rate of [30, 120]) {
    using instance = begin((sim) => {
      const point$ = sim.model({ x: 50, y: 0 });
      sim.camera.follow(point$, { lag: 0.5, deadZone: 10 });
      return { point$ };
    }, { rate });
    const { camera, point$ } = instance.state;
    assert.equal(camera.value.x, 50);
    point$.next({ x: 160, y: 9 });
    instance.step(rate / 2);
    assertNear(camera.value, { x: 150 - 100 / Math.E, y: 0, zoom: 1 });
    instance.step(10 * rate);
    const later = collect(camera);
    instance.step(10);
    assert.deepEqual(later, [{ x: 150, y: 0, zoom: 1 }]);
  }
});

Deno.test("limits confine what is visible, however the camera is moved", () => {
  using instance = begin();
  const { camera } = instance.state;
  camera.limit({ bounds: { x: 0, y: 0, width: 1600, height: 2000 }, maxZoom: 4 });
  camera.moveBy(5000, -5000);
  assert.deepEqual(camera.value, { x: 400, y: -700, zoom: 1 });
  camera.value.zoom = 0.01;
  instance.step();
  assert.deepEqual(camera.value, { x: 0, y: -400, zoom: 0.5 });
  camera.zoomAt({ x: 0, y: 0 }, 100);
  assert.equal(camera.value.zoom, 4);
});

Deno.test("explore drags the world with the pointer, and zooms out towards the user", () => {
  using instance = begin((sim) => void sim.camera.explore());
  instance.input.pointerDown();
  instance.input.pointerMove(500, 350);
  instance.input.wheel(240);
  instance.step();
  assertNear(instance.state.pointer.world, { x: 0, y: 0 });
  assert.equal(instance.state.camera.value.zoom, 0.5);
});
