import assert from "node:assert/strict";
import { ease, mix, rx, simulation, start } from "../../mod.ts";
import { assertNear } from "../support/pictures.ts";

/** What the stream that `make` returns emits in 20 ticks of 0.1 s, each with its time. */
function heard(make) {
  const values = [];
  using run = start(simulation({ rate: 10 }, (sim) => {
    make(sim).subscribe((value) => values.push([sim.now, value]));
  }));
  run.step(20);
  return values;
}

Deno.test("a tween begins when it is subscribed to, and ends exactly at its end", () => {
  const values = heard((sim) => rx.concat(sim.tween(0, 8, 0.2), sim.tween(8, 0.1, 0.15)));
  assert.deepEqual(values.map(([time]) => time), [0, 0.1, 0.2, 0.2, 0.3, 0.35]);
  assert.deepEqual([0, 1, 2, 3, 5].map((i) => values[i][1]), [0, 4, 8, 8, 0.1]);
  const later = heard((sim) => rx.timer(500).pipe(rx.switchMap(() => sim.tween(0, 1, 0.1))));
  assert.deepEqual(later, [[0.5, 0], [0.6, 1]]);
  assert.deepEqual(heard((sim) => sim.tween(0, 1, 0)), [[0, 1]]);
});

Deno.test("points and colours tween, from how they were when it was made", () => {
  const player = { x: 0, y: 10, name: "Ada", fill: "red" };
  const values = heard((sim) => {
    const path$ = sim.tween(player, { x: 4, y: 0, fill: "blue" }, 0.2);
    player.x = 99;
    return path$;
  });
  assert.deepEqual(values[1][1], { x: 2, y: 5, fill: mix("red", "blue", 0.5) });
  assert.equal(heard((sim) => sim.tween(0, 8, 0.2, ease.in))[1][1], 1);
});

Deno.test("every ease goes from 0 to 1 with no jump", () => {
  for (const curve of Object.values(ease)) {
    assert.deepEqual([curve(0), curve(1)], [0, 1]);
    for (let i = 0; i < 1000; i++) assertNear(curve(i / 1000), curve((i + 1) / 1000), 0.03);
  }
  assert.ok(ease.out(0.5) > 0.8 && ease.back(0.6) > 1.05 && ease.bounce(0.55) < 0.8);
});

Deno.test("a tween between unlike things is refused where it is made", () => {
  assert.throws(() => heard((sim) => sim.tween(0, "red", 1)), /sim\.tween: to must be a finite/);
  assert.throws(() => heard((sim) => sim.tween({ x: 0 }, { x: NaN }, 1)), /to\.x must be/);
  assert.throws(() => heard((sim) => sim.tween(0, 1, 1, "out")), /ease must be a function/);
});

Deno.test("tweens in turn end when timers would, at any rate", () => {
  for (const rate of [1, 7, 30, 60]) {
    for (const seconds of [0.25, 0.1, 0.01]) {
      let endedAt;
      using run = start(simulation({ rate }, (sim) => {
        sim.tween(0, 1, seconds).pipe(rx.repeat(40))
          .subscribe({ complete: () => endedAt = sim.now });
      }));
      run.step(11 * rate);
      assertNear(endedAt, 40 * seconds, 1e-9);
    }
  }
});

Deno.test("a tween that ends on a tick takes its turn there, and a cancelled one is silent", () => {
  const order = [], values = [];
  using run = start(simulation({ rate: 10 }, (sim) => {
    sim.ticks$.subscribe(() => order.push("tick"));
    sim.tween(0, 1, 0.1).subscribe((value) => order.push(value));
    sim.tween(0, 1, 0.05).subscribe((value) => values.push(value)).unsubscribe();
  }));
  run.step();
  assert.deepEqual([order, values], [[0, "tick", 1], [0]]);
});

Deno.test("equal fields are carried through as they are", () => {
  const from = { x: 0, id: 0.1, name: "Olive", alive: true, bag: [], owner: null, far: Infinity };
  const values = heard((sim) => sim.tween(from, { ...from, x: 7 }, 0.7));
  for (const [, value] of values) assert.deepEqual({ ...value, x: 0 }, from);
  assert.equal(values[3][1].bag, from.bag);
  assert.ok(heard((sim) => sim.tween(7, 7, 1.9)).every(([, value]) => value === 7));
  const between = (a, b) => () => heard((sim) => sim.tween({ a }, { a: b }, 1));
  assert.throws(between("Ada", "Bo"), /from\.a is "Ada" and to\.a is "Bo"/);
  assert.throws(between(true, false), /from\.a must be .* or else the same as to\.a/);
});

Deno.test("the camera turns from an angle of 0, and back to it", () => {
  const angles = heard((sim) => {
    const home = sim.camera.value, turned = { ...home, angle: 1 };
    return rx.concat(sim.tween(home, turned, 0.2), sim.tween(turned, home, 0.2))
      .pipe(rx.map((value) => (sim.camera.next(value), sim.camera.value.angle ?? 0)));
  });
  assertNear(angles.map(([, angle]) => angle), [0, 0.5, 1, 1, 0.5, 0]);
  const toPoint = heard((sim) => sim.tween({ x: 0, y: 0, angle: 1 }, { x: 1, y: 1 }, 0));
  assert.deepEqual(toPoint, [[0, { x: 1, y: 1 }]]);
});
