import assert from "node:assert/strict";
import { browserWheel, feedKey } from "../../host/live/devices.ts";
import { Wheel } from "../../host/window/wheel.ts";
import { begin, collect } from "../support/pictures.ts";

const keyboard = () =>
  begin(({ keys }) => ({ downs: collect(keys.down$), ups: collect(keys.up$) }));

Deno.test("a tap shorter than a tick is held and pressed for one tick", () => {
  using instance = keyboard();
  const { keys } = instance.state, state = () => [keys.held("KeyA"), keys.pressed("KeyA")];
  instance.input.keyDown("KeyA");
  instance.input.keyUp("KeyA");
  assert.deepEqual(state(), [false, false]);
  instance.step();
  assert.deepEqual([...state(), keys.axis("KeyA", "KeyD")], [true, true, -1]);
  instance.step();
  assert.deepEqual(state(), [false, false]);
});

Deno.test("losing the focus releases a key, once", () => {
  using instance = keyboard();
  instance.input.keyDown("KeyA");
  instance.step(2);
  instance.input.blur();
  instance.input.blur();
  instance.input.keyUp("KeyA");
  instance.step();
  assert.deepEqual([instance.state.keys.held("KeyA"), instance.state.ups], [false, ["KeyA"]]);
});

Deno.test("with Meta down, two key-downs are two presses, and nothing stays held", () => {
  using instance = keyboard();
  for (const code of ["MetaLeft", "KeyZ", "KeyZ"]) instance.input.keyDown(code);
  instance.input.keyUp("MetaLeft");
  instance.step(2);
  assert.deepEqual(instance.state.downs, ["MetaLeft", "KeyZ", "KeyZ"]);
  assert.equal(instance.state.keys.held("KeyZ"), false);
});

Deno.test("hosts go by a key's place, and drop auto-repeats and nameless keys", () => {
  using instance = keyboard();
  feedKey(instance.input, true, { key: "Super", code: "SuperLeft", repeat: false });
  for (let i = 0; i <= 10; i++) {
    feedKey(instance.input, true, { key: "w", code: "KeyW", repeat: i > 0 });
  }
  feedKey(instance.input, false, { key: "Z", code: "KeyW", repeat: false });
  feedKey(instance.input, true, { key: "?", code: "Unidentified", repeat: false });
  instance.step();
  assert.deepEqual([instance.state.downs, instance.state.ups], [["MetaLeft", "KeyW"], ["KeyW"]]);
});

Deno.test("an unknown key code suggests the right one", () => {
  using instance = keyboard();
  const slips = {
    w: "KeyW",
    up: "ArrowUp",
    " ": "Space",
    1: "Digit1",
    shift: "ShiftLeft",
    Escpe: "Escape",
  };
  for (const [typed, meant] of Object.entries(slips)) {
    assert.throws(() => instance.state.keys.held(typed), new RegExp(`Did you mean "${meant}"`));
  }
});

Deno.test("a drag is a chain of pieces, and ends with a release outside the screen", () => {
  using instance = begin(({ pointer }) => ({
    drags: collect(pointer.drag$),
    ups: collect(pointer.up$),
  }));
  const { input } = instance, { drags, ups, pointer } = instance.state;
  input.pointerMove(400, 200);
  input.pointerDown();
  input.pointerMove(500, 200);
  input.pointerMove(900, -50);
  input.pointerUp();
  input.pointerMove(0, 0);
  instance.step(2);
  assert.deepEqual(drags.map(({ from, to }) => [from.world.x, to.world.x]), [[0, 100], [100, 500]]);
  assert.deepEqual(ups, [{ screen: { x: 900, y: -50 }, world: { x: 500, y: 350 }, button: 0 }]);
  assert.equal(pointer.held(), false);
});

Deno.test("one notch of the wheel is 48 pixels, whoever reports it", () => {
  const browsers = [[6, 1, -120], [138, 0, -120], [100, 0, -120], [48, 0, -144]]
    .map(([deltaY, deltaMode, wheelDeltaY]) => browserWheel({ deltaY, deltaMode, wheelDeltaY }));
  const windows = [["other", -1], ["wayland", -1], ["macos", -0.100006103515625]]
    .map(([system, deltaY]) => new Wheel(system).pixels(deltaY, 0));
  assert.deepEqual([...browsers, ...windows], Array(7).fill(48));
});

Deno.test("a touchpad's pinch is the same wheel as that of two fingers, in however many steps", () => {
  const step = { deltaY: -100 * Math.log(2) / 20, deltaMode: 0, wheelDeltaY: 120, ctrlKey: true };
  assert.equal(Math.round(20 * browserWheel(step)), -240);
  assert.equal(browserWheel({ ...step, deltaY: -100 }), -48);
});

Deno.test("a touchpad counts in pixels, and a gesture does not change device part way", () => {
  const turn = (system, events) => {
    const wheel = new Wheel(system);
    return events.map(([now, deltaY]) => wheel.pixels(deltaY, now));
  };
  assert.deepEqual(
    turn("wayland", [[0, 12], [8, 2.75], [16, 1], [1000, 2]]),
    [-12, -2.75, -1, -96],
  );
  assert.deepEqual(
    turn("macos", [[0, 1], [8, 30.5], [1000, 0.3], [1020, 2], [1040, 6.25], [2000, 2]]),
    [-1, -30.5, -48, -48, -100, -2],
  );
  assert.deepEqual(turn("other", [[0, 0.25]]), [-12]);
});

Deno.test("a press of a button counts for its tick, and begins a stroke", () => {
  using run = begin();
  const { pointer } = run.state, { input } = run, strokes = collect(pointer.strokes$);
  input.pointerMove(10, 10);
  input.pointerDown();
  run.step();
  assert.deepEqual([pointer.pressed(), pointer.pressed(2)], [true, false]);
  input.pointerMove(30, 10);
  run.step();
  assert.deepEqual([pointer.pressed(), pointer.held()], [false, true]);
  assert.deepEqual(strokes.map(({ from, to }) => [from.screen.x, to.screen.x]), [[10, 10], [
    10,
    30,
  ]]);
});

Deno.test("input that changes nothing is not heard", () => {
  using instance = begin((sim) => ({
    downs: collect(sim.pointer.down$),
    speeds: collect(sim.param("speed", 1)),
  }));
  for (let n = 0; n < 2; n++) {
    instance.input.pointerDown();
    instance.input.set("speed", 2);
  }
  instance.step();
  assert.deepEqual([instance.state.downs.length, instance.state.speeds], [1, [1, 2]]);
});

Deno.test("blank text is no number for a parameter", () => {
  using instance = begin((sim) => void sim.param("speed", 1));
  assert.throws(() => instance.input.set("speed", " "), /"speed" must be a number, not " "/);
});
