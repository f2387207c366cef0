import assert from "node:assert/strict";
import { rx } from "../../mod.ts";
import { begin, inkBox, rgb } from "../support/pictures.ts";

const SMALL = { width: 100, height: 20 }, WHITE = [255, 255, 255];
const inked = (frame) => [10, 20, 30, 40, 50].filter((x) => rgb(frame, x, 10)[0] === 0);

function marks(options) {
  return begin((sim) => ({
    marks: sim.view(
      sim.ticks$,
      (pen, { count }) => pen.line(10 * count, 0, 10 * count, 20, { lineWidth: 4 }),
      {
        space: "screen",
        ...options,
      },
    ),
  }), SMALL);
}

Deno.test("a view of two linked models draws once, with both new values", async () => {
  const drawn = [];
  using instance = begin((sim) => {
    const a$ = sim.model(1), b$ = sim.model(2);
    a$.subscribe((a) => b$.next(2 * a));
    sim.view(
      rx.combineLatest([a$, b$]),
      (pen, [a, b]) => drawn.push([a, b]) && pen.circle(a, b, 9),
    );
    return { a$ };
  });
  await instance.frame();
  instance.state.a$.next(2);
  await instance.frame();
  for (let a = 1; a <= 100; a++) instance.state.a$.next(a);
  await instance.frame();
  assert.deepEqual(drawn, [[1, 2], [2, 4], [100, 200]]);
  assert.equal(instance.stats.paints, 3);
});

Deno.test("a frame with no change is neither drawn nor painted", async () => {
  using instance = begin((sim) =>
    void sim.view(sim.model(5, () => 5), (pen, r) => pen.circle(0, 0, r))
  );
  for (let i = 0; i < 5; i++) instance.step(), await instance.frame();
  assert.deepEqual(instance.stats, { ticks: 5, draws: 1, paints: 1, pixels: 480_000 });
});

Deno.test("a view is drawn again when anything that it read changes", async () => {
  using instance = begin((sim) => {
    const a$ = sim.model(0), size = sim.param("size", 1);
    const reads = [() => a$.value, () => size.value, () => sim.camera.visible];
    for (const read of [...reads, () => sim.keys.held("KeyA"), () => sim.pointer.screen]) {
      sim.view(read, { still: true });
    }
    sim.view((pen) => pen.circle(0, 0, 5));
    return { a$ };
  });
  const { input, state } = instance;
  await instance.frame();
  const changes = [
    () => state.a$.next(1),
    () => input.set("size", 2),
    () => state.camera.moveBy(5, 0),
    () => input.pointerMove(1, 1),
    () => input.keyDown("KeyA"),
  ];
  for (const [n, change] of changes.entries()) {
    change();
    instance.step();
    await instance.frame();
    assert.equal(instance.stats.draws, 7 + n);
  }
});

Deno.test("the camera moves world views and leaves screen views, and calls no draw", async () => {
  using instance = begin((sim) => {
    sim.view((pen) => pen.rect(0, 0, 4, 4, "red"));
    sim.view((pen) => pen.rect(10, 10, 4, 4, "blue"), { space: "screen" });
  }, SMALL);
  await instance.frame();
  instance.state.camera.next({ x: -10, y: 1, zoom: 2 });
  const frame = await instance.frame();
  assert.deepEqual(inkBox(frame, (_r, _g, b) => b === 0), {
    left: 66,
    top: 8,
    right: 74,
    bottom: 16,
  });
  assert.deepEqual([rgb(frame, 10, 10), instance.stats.draws], [[0, 0, 255], 2]);
});

Deno.test("a state that is changed in place and emitted again is repainted in both places", async () => {
  using instance = begin((sim) => {
    const at$ = sim.model({ x: -30 });
    sim.view(at$, (pen, { x }) => pen.circle(x, 0, 4));
    return { at$ };
  }, SMALL);
  const first = await instance.frame(), { at$ } = instance.state;
  at$.next(Object.assign(at$.value, { x: 30 }));
  const frame = await instance.frame();
  assert.deepEqual([rgb(first, 20, 10), rgb(frame, 20, 10), rgb(frame, 80, 10)], [
    [0, 0, 0],
    WHITE,
    [0, 0, 0],
  ]);
});

Deno.test("a kept view has a mark for every emission, and clear takes from either end", async () => {
  using instance = marks({ keep: true });
  const { marks: view } = instance.state;
  instance.step(5);
  assert.deepEqual([inked(await instance.frame()), view.drawings], [[10, 20, 30, 40, 50], 5]);
  view.clear(1);
  view.clear(-2);
  assert.deepEqual(inked(await instance.frame()), [20, 30]);
  view.clear();
  assert.deepEqual(inked(await instance.frame()), []);
});

Deno.test("a trail keeps its latest drawings, and a removed view none", async () => {
  using instance = marks({ trail: 2 });
  instance.step(5);
  assert.deepEqual(inked(await instance.frame()), [40, 50]);
  instance.state.marks.remove();
  assert.deepEqual(inked(await instance.frame()), []);
});

Deno.test("a kept view sees each state of an object that is emitted often in one tick", async () => {
  using instance = begin((sim) => {
    const turtle$ = sim.model({ x: 10 });
    sim.view(turtle$, (pen, { x }) => pen.circle(x, 10, 3), { keep: true, space: "screen" });
    for (const x of [20, 40]) turtle$.next(Object.assign(turtle$.value, { x }));
  }, SMALL);
  assert.deepEqual(inked(await instance.frame()), [10, 20, 40]);
});

Deno.test("drawing may not write to a model or end the run", async () => {
  const slips = [
    (sim) => sim.model(0),
    (sim) => sim.camera.moveBy(1, 0),
    (sim) => sim.stop(),
  ];
  for (const slip of slips) {
    using instance = begin((sim) => void sim.view(() => slip(sim)));
    await assert.rejects(instance.frame(), /not allowed inside a view's draw function/);
  }
});
