import assert from "node:assert/strict";
import { simulation, start } from "../../mod.ts";
import { lift, moveTo, pressAt } from "../support/hands.ts";
import { assertNear } from "../support/pictures.ts";

/** The origin is at 100, 100 on the screen. */
const begin = (setup) => start(simulation({ width: 200, height: 200 }, setup));
const placeOf = ({ x, y }) => [x, y];

function heldAt(run, x, y) {
  pressAt(run, x, y);
  const { held } = run.state;
  lift(run);
  return held?.name;
}

Deno.test("a thing keeps its grip and stays inside, and its model emits", () => {
  const log = [], ball = { x: 0, y: 0, radius: 20 };
  using run = begin((sim) => {
    const balls$ = sim.model([ball]), hand = sim.drag(() => balls$.value, { inside: sim.bounds });
    balls$.subscribe(([ball]) => log.push(`${placeOf(ball)}`));
    hand.grab$.subscribe((thing) => log.push(`grab ${thing === ball}`));
    hand.drop$.subscribe((thing) => log.push(`drop ${thing === ball}`));
  });
  pressAt(run, 110, 105);
  moveTo(run, 140, 85);
  moveTo(run, 500, 85);
  moveTo(run, 120, 105);
  lift(run);
  moveTo(run, 0, 0);
  assert.deepEqual(log, ["0,0", "grab true", "30,20", "80,20", "10,0", "drop true"]);
});

Deno.test("the topmost thing is taken, or else the nearest within 20 pixels at any zoom", () => {
  using run = begin((sim) => {
    sim.camera.next({ x: 0, y: 0, zoom: 10 });
    return sim.drag([
      { name: "box", x: 0, y: 0, width: 8, height: 4 },
      { name: "circle", x: 2, y: 0, radius: 1 },
      { name: "point", x: -8, y: 0 },
    ]);
  });
  const names = [125, 105, 159, 161, 45, 35, 1].map((x) => heldAt(run, x, 100));
  assert.deepEqual(names, ["circle", "box", "box", undefined, "box", "point", "point"]);
});

Deno.test("of several drags one takes the press, and a button comes before them all", () => {
  const [first, second] = [1, 2].map(() => ({ x: 0, y: 0, radius: 50 }));
  using run = begin((sim) => {
    sim.button("Go", { x: 80, y: 100, width: 20, height: 20 });
    for (const thing of [first, second]) sim.drag([thing]);
  });
  for (const x of [80, 120]) {
    pressAt(run, x, 100);
    moveTo(run, x + 7, 100);
    lift(run);
  }
  assert.deepEqual([first.x, second.x], [0, 7]);
});

Deno.test("explore pans only when nothing is held, and a held thing follows the camera", () => {
  const dot = { x: 0, y: 0 }, knob = { x: 20, y: 180 };
  using run = begin((sim) => {
    sim.camera.explore();
    sim.drag([dot]);
    sim.drag([knob], { space: "screen" });
    return sim.camera;
  });
  pressAt(run, 100, 100);
  moveTo(run, 130, 100);
  assert.deepEqual([dot.x, run.state.value.x], [30, 0]);
  run.state.moveBy(5, 0);
  run.step();
  lift(run);
  pressAt(run, 20, 180);
  moveTo(run, 30, 170);
  lift(run);
  pressAt(run, 10, 10);
  moveTo(run, 20, 10);
  assert.deepEqual([dot.x, placeOf(knob), run.state.value.x], [35, [30, 170], -5]);
});

Deno.test("an agent is moved in its population, and let go of when it is removed", () => {
  using run = begin((sim) => {
    const dots = sim.agents(1, () => ({ x: 0, y: 0 }));
    return { dots, hand: sim.drag(dots) };
  });
  const { dots, hand } = run.state, [dot] = dots;
  pressAt(run, 100, 100);
  moveTo(run, 160, 100);
  assert.equal(dots.nearest({ x: 60, y: 0 }, 1), dot);
  dots.remove(dot);
  moveTo(run, 170, 100);
  assert.deepEqual([hand.held, dot.x], [undefined, 60]);
});

Deno.test("an agent on a grid goes from cell to cell, and not off it or onto a taken one", () => {
  using run = begin((sim) => {
    const board = sim.grid(2, 2, { oneEach: true }), pieces = board.agents(0);
    sim.camera.fit(board.bounds);
    pieces.add({}, { x: 1, y: 0 });
    sim.drag(pieces);
    return pieces.add({}, { x: 0, y: 0 });
  });
  pressAt(run, 20, 180);
  const cells = [[120, 180], [130, 70], [900, 70]].map(([x, y]) => {
    moveTo(run, x, y);
    return `${placeOf(run.state)}`;
  });
  assert.deepEqual(cells, ["0,0", "1,1", "1,1"]);
});

Deno.test("a paused scene's things stay, its drop waits, and an ended one holds nothing", () => {
  const dot = { x: 0, y: 0 };
  let drops = 0;
  using run = begin((sim) =>
    sim.scene((sim) => {
      const hand = sim.drag([dot]);
      hand.drop$.subscribe(() => drops++);
      return hand;
    })
  );
  const scene = run.state;
  pressAt(run, 100, 100);
  scene.pause();
  moveTo(run, 110, 100);
  lift(run);
  pressAt(run, 100, 100);
  assert.deepEqual([dot.x, drops, scene.state.held], [0, 0, undefined]);
  scene.resume();
  lift(run);
  pressAt(run, 100, 100);
  assert.deepEqual([drops, scene.state.held], [1, dot]);
  scene.stop();
  moveTo(run, 110, 100);
  lift(run);
  assert.deepEqual([dot.x, drops, scene.state.held], [0, 1, undefined]);
});

Deno.test("a throwable thing gathers no speed while it is held, and leaves with the hand's", () => {
  const ball = { x: 0, y: 0, vx: 5, vy: 0 };
  using run = begin((sim) => {
    sim.drag([ball], { throwable: true }).drop$.subscribe(() => sim.stop());
    sim.ticks$.subscribe(({ dt }) => ball.vy -= 60 * dt);
  });
  pressAt(run, 100, 100);
  run.step(60);
  assertNear([ball.vx, ball.vy], [0, -1]);
  for (let n = 1; n <= 20; n++) moveTo(run, 100 + 2 * n, 100);
  run.input.pointerMove(142, 100);
  lift(run);
  assertNear(ball.vx, 120, 1e-6);
});

Deno.test("what cannot be dragged is refused, with what to write", () => {
  const refuses = (message, setup) => assert.throws(() => pressAt(begin(setup), 1, 1), message);
  refuses(/such as \[ball\]/, (sim) => sim.drag({ x: 0, y: 0 }));
  refuses(/such as \(\) => things\$.value/, (sim) => sim.drag(sim.model([])));
  refuses(/such as \[ball\]/, (sim) => sim.drag(() => ({ x: 0, y: 0 })));
  refuses(/sim.drag: a thing.y must be/, (sim) => sim.drag([{ x: 0 }]));
});
