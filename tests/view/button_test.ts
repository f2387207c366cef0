import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { rx, simulation, start } from "../../mod.ts";
import { lift, moveTo, pressAt, tap, tapKey } from "../support/hands.ts";
import { inkBox, rgb } from "../support/pictures.ts";

const BOX = { x: 100, y: 50, width: 100, height: 40 };

/** A run whose `log` has each press of a button from `add`, and each of the pointer. */
function begin(setup) {
  const log = [], note = (text) => log.push(text);
  const add = (sim, label, options, box = BOX) => {
    const button = sim.button(label, box, options);
    button.subscribe(note);
    return button;
  };
  const run = start(simulation({ width: 200, height: 100 }, (sim) => {
    sim.pointer.down$.subscribe(() => note("down"));
    sim.pointer.up$.subscribe(() => note("up"));
    sim.pointer.drag$.subscribe(() => note("drag"));
    sim.ticks$.subscribe(() => sim.pointer.held() && note("held"));
    return setup(sim, add, note);
  }));
  return Object.assign(run, { heard: () => log.splice(0).join(" ") });
}

Deno.test("a button is pressed as the pointer lifts, and the pointer hears nothing of it", () => {
  using run = begin((sim, add) => add(sim, "Go"));
  pressAt(run, 149, 50);
  moveTo(run, 160, 50);
  assert.equal(run.heard(), "");
  lift(run);
  assert.equal(run.heard(), "Go");
  tap(run, 151, 50);
  assert.equal(run.heard(), "down up held");
  pressAt(run, 100, 50, 2);
  lift(run, 2);
  assert.equal(run.heard(), "down up");
});

Deno.test("sliding off a button, sliding onto it or losing the focus presses nothing", () => {
  using run = begin((sim, add) => add(sim, "Go"));
  pressAt(run, 100, 50);
  moveTo(run, 190, 50);
  lift(run);
  pressAt(run, 100, 50);
  run.input.blur();
  lift(run);
  assert.equal(run.heard(), "");
  pressAt(run, 190, 50);
  moveTo(run, 100, 50);
  lift(run);
  assert.equal(run.heard(), "down held drag held up");
});

Deno.test("a press or a key goes to the front button alone, by layer and then by making", () => {
  using run = begin((sim, add) =>
    [1, 1, 0].map((layer, n) => add(sim, `b${n}`, { layer, key: "Space" }))
  );
  for (const n of [1, 0, 2]) {
    tap(run, 100, 50);
    tapKey(run, "Space");
    assert.equal(run.heard(), `b${n} b${n}`);
    run.state[n].remove();
  }
  assert.equal(runOf(run).stage.views.size, 0);
});

Deno.test("a paused scene's button takes no press, and an ended one's is gone", async () => {
  using run = begin((sim, add) => {
    add(sim, "behind", { key: "KeyA", fill: "red" });
    return sim.scene((sim) => add(sim, "scene", { key: "KeyA", fill: "blue" }));
  });
  const tries = () => {
    tap(run, 100, 50);
    tapKey(run, "KeyA");
    run.step();
    return run.heard();
  };
  pressAt(run, 100, 50);
  run.state.pause();
  lift(run);
  assert.equal(tries(), "behind behind");
  assert.equal(`${rgb(await run.frame(), 60, 50)}`, "0,0,255");
  run.state.resume();
  assert.equal(tries(), "scene scene");
  run.state.stop();
  assert.equal(tries(), "behind behind");
  assert.equal(`${rgb(await run.frame(), 60, 50)}`, "255,0,0");
});

Deno.test("a script waits for buttons, and the press that makes a button is not its own", () => {
  using run = begin((sim, _, note) =>
    sim.script(function* () {
      yield sim.keys.down$;
      note(yield sim.button("One", BOX, { key: "Enter", once: true }));
      note(yield sim.button("Two", BOX, { key: "Enter", once: true }));
      const quiz = sim.scene((sim) => {
        const [yes, no] = [50, 150].map((x, n) => sim.button(["Yes", "No"][n], { ...BOX, x }));
        rx.merge(yes, no).subscribe(sim.stop);
        return yes;
      });
      // This wait ends while the scene is ending, and the result is there already.
      yield quiz.state;
      note(yield* quiz);
    })
  );
  for (const wanted of ["", "One", "Two"]) {
    tapKey(run, "Enter");
    assert.equal(run.heard(), wanted);
  }
  tap(run, 160, 50);
  assert.equal(run.heard(), "No");
  assert.equal(runOf(run).stage.views.size, 0);
});

Deno.test("while the program takes text, only a key that types nothing presses a button", () => {
  using run = begin((sim, add) => {
    for (const key of ["KeyP", "Space", "Backspace", "Enter"]) add(sim, key, { key });
    return sim.keys.typed$.subscribe();
  });
  const tries = () => {
    for (const key of ["KeyP", "Space", "Backspace", "Enter"]) tapKey(run, key);
    return run.heard();
  };
  assert.equal(tries(), "Enter");
  run.state.unsubscribe();
  assert.equal(tries(), "KeyP Space Backspace Enter");
});

Deno.test("a button has four looks, and none is left behind by a finger", async () => {
  let enabled = true;
  using run = begin((sim, add) =>
    add(sim, "", { fill: "#404040", key: "KeyA", enabled: () => enabled })
  );
  const greys = [], look = async () => greys.push(rgb(await run.frame(), 60, 50)[0]);
  await look();
  moveTo(run, 110, 50);
  await look();
  pressAt(run, 110, 50);
  await look();
  lift(run);
  await look();
  tapKey(run, "KeyA");
  await look();
  enabled = false;
  run.heard();
  tap(run, 100, 50);
  await look();
  assert.deepEqual([greys, run.heard()], [[64, 93, 48, 64, 48, 179], ""]);
});

Deno.test("a label and a box may change, a long label fits, and a still button costs no paint", async () => {
  const box = { ...BOX };
  let label = "Go";
  using run = begin((sim, add) => add(sim, () => label, { fill: "white" }, box));
  await run.frame();
  run.step();
  await run.frame();
  assert.equal(run.stats.paints, 1);
  label = "Check my answer now";
  box.y = 80;
  tap(run, 100, 90);
  assert.equal(run.heard(), label);
  const ink = inkBox(await run.frame());
  assert.ok(ink.left > 50 && ink.right < 150 && ink.right > 130 && ink.top > 60, Deno.inspect(ink));
});

Deno.test("a label of wide letters fits too", async () => {
  using run = begin((sim, add) => add(sim, "WWWWWWWWWW", { fill: "white" }));
  const ink = inkBox(await run.frame());
  assert.ok(ink.left > 50 && ink.right < 150, Deno.inspect(ink));
});

Deno.test("a wrong button is refused as it is made", () => {
  const refuses = (message, ...given) =>
    assert.throws(() => begin((sim) => sim.button(...given)), message);
  refuses(/the label must be text/, BOX);
  refuses(/box.width must be/, "Go", { x: 1, y: 1 });
  refuses(/Did you mean "KeyP"/, "Go", BOX, { key: "p" });
  refuses(/Did you mean "colour"/, "Go", BOX, { color: "red" });
  refuses(/"rde" is not a colour/, "Go", BOX, { fill: "rde" });
  refuses(/enabled must be a function/, "Go", BOX, { enabled: false });
});
