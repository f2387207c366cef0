import assert from "node:assert/strict";
import { WAYLAND, wayland } from "../../support/desktop.ts";
import { folder, mod, prints, runProgram, testWith, until } from "../../support/system.ts";

const RED = { width: 200, height: 100, background: "red" };

const TELLS = `const say = (name) => (value) => console.log(name, value);
  sim.keys.down$.subscribe(say("down"));
  sim.pointer.wheel$.subscribe(say("wheel"));
  sim.ticks$.pipe(rx.skip(5), rx.take(1)).subscribe(() => console.log("running"));`;

/** The top left of a window of a colour, which Weston puts where it likes, if it shows. */
async function placeOf(weston, colour) {
  const { data, width } = await weston.screenshot();
  for (let at = 0; at < data.length; at += 4) {
    if (colour.every((value, channel) => data[at + channel] === value)) {
      return { x: at / 4 % width, y: Math.floor(at / 4 / width) };
    }
  }
}

const find = (weston) => until("the window shows", () => placeOf(weston, [255, 0, 0]));
const ends = (app) => until("it ends", () => app.code !== undefined).then(() => app.done);

testWith(WAYLAND, "on Wayland the close button ends a run, and another can follow", async () => {
  await using weston = await wayland();
  using dir = folder();
  await using app = weston.open(dir.write(
    "two.ts",
    `import { run, simulation } from "${mod}";
    for (const background of ["red", "blue"]) {
      await run(simulation({ ...${JSON.stringify(RED)}, background }, () => {}));
      console.log(background);
    }`,
  ));
  for (const [name, colour] of [["red", [255, 0, 0]], ["blue", [0, 0, 255]]]) {
    // A window may show before its close button takes clicks.
    await until(`the ${name} one is closed`, async () => {
      const at = await placeOf(weston, colour);
      if (at) await weston.xdotool(`mousemove ${at.x + 182} ${at.y - 18} click 1`);
      return app.out.includes(name);
    });
  }
  assert.deepEqual(await ends(app), { code: 0, out: "red\nblue\n", err: "" });
});

for (const [device, pixels] of [["mouse", 48], ["touchpad", 2.75]]) {
  testWith(
    WAYLAND,
    `on Wayland keys arrive, and a ${device} scrolls ${pixels} pixels`,
    async () => {
      await using weston = await wayland({ touchpad: device === "touchpad" });
      using dir = folder();
      await using app = weston.open(dir.program(TELLS, RED));
      const { x, y } = await find(weston);
      await prints(app, "running");
      await weston.xdotool(`mousemove ${x + 50} ${y + 50} click 5 click 4 key a`);
      await prints(app, "down KeyA");
      app.kill("SIGTERM");
      const out = `running\nwheel ${pixels}\nwheel ${-pixels}\ndown KeyA\n`;
      assert.deepEqual(await ends(app), { code: 0, out, err: "" });
    },
  );
}

testWith(WAYLAND, "when the compositor dies, the run ends with its recording whole", async () => {
  await using weston = await wayland();
  using dir = folder();
  const program = dir.program(TELLS, RED), tape = dir.file("a.jsonl");
  await using app = weston.open(program, ["--record", tape]);
  await find(weston);
  await prints(app, "running");
  weston.compositor.kill();
  const { code, err } = await ends(app);
  assert.equal(code, 1);
  assert.match(err.slice(-200), /\nThe window is gone: the Wayland compositor has ended\.\n$/);
  const replayed = await runProgram(program, ["--replay", tape, "--headless"]);
  assert.deepEqual(replayed, { code: 0, out: "running\n", err: "" });
});
