import assert from "node:assert/strict";
import { fc } from "../../deps/fast_check.ts";
import { assertNear, assertSameFrame, begin, collect, inkBox, rgb } from "../support/pictures.ts";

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

Deno.test("a turned camera turns the picture, picking, dragging and what is visible", async () => {
  using instance = begin((sim) => {
    sim.camera.explore();
    sim.view((pen) => {
      for (let n = 0; n < 4000; n++) pen.circle(n % 64 * 500, (n >> 6) * 500 + 40, 4, "red");
    });
  }, { width: 100, height: 20 });
  const { camera, pointer } = instance.state;
  camera.turn(Math.PI / 4);
  camera.turn(Math.PI / 4);
  assert.deepEqual(rgb(await instance.frame(), 90, 10), [255, 0, 0]);
  assertNear(camera.toScreen({ x: 0, y: 40 }), { x: 90, y: 10 });
  assertNear(camera.visible, { x: 0, y: 0, width: 20, height: 100 });
  instance.input.pointerMove(90, 10);
  instance.input.pointerDown();
  instance.input.pointerMove(70, 15);
  instance.step();
  assertNear(pointer.world, { x: 0, y: 40 });
  camera.limit({ bounds: { x: 0, y: 0, width: 100, height: 50 } });
  assertNear([camera.visible.y, camera.visible.height], [0, 50]);
  camera.turn(-Math.PI / 2);
  assert.deepEqual(Object.keys(camera.value), ["x", "y", "zoom"]);
});

Deno.test("a shake moves the picture even at a limit, dies away, and leaves the camera as it was", async () => {
  using instance = begin((sim) => {
    sim.camera.limit({ bounds: sim.bounds });
    sim.camera.follow(sim.model({ x: 30, y: 0 }));
    sim.view((pen) => pen.rect(0, 0, 2, 2));
  }, { width: 40, height: 40 });
  const { camera } = instance.state, still = await instance.frame(), distances = [];
  camera.shake(10, 0.5);
  for (let tick = 0; tick < 31; tick++) {
    instance.step();
    const { left, top } = inkBox(await instance.frame()),
      { x, y } = camera.toScreen({ x: 0, y: 0 });
    assertNear([left + 1, top + 1], [x, y], 0.51);
    assert.deepEqual(camera.value, { x: 0, y: 0, zoom: 1 });
    distances.push(Math.hypot(x - 20, y - 20));
  }
  assert.ok(Math.max(...distances) > 5 && Math.max(...distances) <= 10);
  assert.ok(Math.max(...distances.slice(24)) <= 2.1);
  assertSameFrame(await instance.frame(), still);
});

Deno.test("a weak shake does not cut a strong one short", () => {
  const shaken = (...shakes) => {
    using instance = begin(({ camera }) => shakes.forEach((shake) => camera.shake(...shake)));
    instance.step(3);
    return instance.state.camera.toScreen({ x: 0, y: 0 });
  };
  assert.deepEqual(shaken([50, 1], [1, 1]), shaken([50, 1]));
  assert.deepEqual(shaken([1, 1], [50, 1]), shaken([50, 1]));
});

Deno.test("a second follow ends the first", () => {
  using instance = begin();
  const { camera, model } = instance.state;
  const first = camera.follow(model({ x: 1, y: 1 }));
  camera.follow(model({ x: 2, y: 2 }));
  instance.step();
  assert.deepEqual([first.closed, camera.value.x], [true, 2]);
});
