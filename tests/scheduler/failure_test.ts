import assert from "node:assert/strict";
import { rx } from "../../mod.ts";
import { begin } from "../support/pictures.ts";

function explode() {
  throw new RangeError("boom");
}
const atThree = ({ count }) => count === 3 ? explode() : undefined;

const WAYS = {
  "a subscriber": (sim) => sim.ticks$.subscribe(atThree),
  "an update": (sim) => sim.model(0, (_, tick) => atThree(tick)),
  "an operator": (sim) => sim.ticks$.pipe(rx.map(atThree)).subscribe(),
  "a timer": () => rx.timer(50).subscribe(explode),
  "a finalize": (sim) => sim.ticks$.pipe(rx.take(3), rx.finalize(explode)).subscribe(),
  "a view's source": (sim) => sim.view(sim.ticks$.pipe(rx.map(atThree)), () => {}),
  "a kept view": (sim) => sim.view(sim.ticks$, (_, tick) => atThree(tick), { keep: true }),
  "a measure": (sim) => sim.measure("m", sim.ticks$.pipe(rx.map((tick) => atThree(tick) ?? 0))),
  "a model's subscriber": (sim) =>
    sim.model(0, (n) => n + 1).subscribe((count) => atThree({ count })),
};

for (const [name, setup] of Object.entries(WAYS)) {
  Deno.test(`an error in ${name} is thrown by step with its tick, and ends the run`, () => {
    using instance = begin((sim) => void setup(sim));
    assert.throws(() => instance.step(10), (error) => {
      assert.ok(error instanceof RangeError);
      assert.equal(error.message, "boom (at tick 3)");
      assert.match(error.stack.split("\n")[1], /explode .*failure_test/);
      return true;
    });
    instance.step(10);
    assert.deepEqual([instance.stats.ticks, instance.stopped], [3, true]);
  });
}

Deno.test("an error in setup is thrown by start, and one in a draw function by frame", async () => {
  assert.throws(() => begin((sim) => sim.model(0).subscribe(explode)), /boom \(at tick 0\)/);
  using instance = begin((sim) => void sim.view(explode));
  await assert.rejects(instance.frame(), /boom/);
  assert.ok(instance.stopped);
});

Deno.test("an error in a subscriber from outside ends the run too", () => {
  using instance = begin();
  instance.state.ticks$.subscribe(atThree);
  assert.throws(() => instance.step(10), /boom \(at tick 3\)/);
});

Deno.test("an outside stream that fails between steps is reported by the next", () => {
  const outside = new rx.Subject();
  using instance = begin((sim) => void sim.view(outside, () => {}));
  outside.error(new Error("boom"));
  assert.throws(() => instance.step(), /boom/);
});

Deno.test("an error that the program catches ends nothing", () => {
  using instance = begin((sim) => {
    sim.ticks$.pipe(rx.map(atThree), rx.catchError(() => rx.EMPTY)).subscribe();
  });
  instance.step(10);
  assert.equal(instance.stopped, false);
});
