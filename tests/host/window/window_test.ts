import assert from "node:assert/strict";
import { examples } from "../../../tools/examples.ts";
import { DESKTOP, desktop } from "../../support/desktop.ts";
import { assertNear, inkBox, rgb } from "../../support/pictures.ts";
import {
  eventually,
  example,
  folder,
  launchDeno,
  mod,
  prints,
  runProgram,
  testWith,
  until,
} from "../../support/system.ts";

const shows = (app, what, test) => until(what, async () => test(await app.screenshot()));

testWith(DESKTOP, "Pong is played in a real window, with both paddles at once", async () => {
  await using x = await desktop();
  await using game = await x.open(example("pong"));
  assert.equal(await game.title(), "Pong");
  await x.xdotool("keydown w keydown Down");
  await shows(game, "the paddles are at opposite edges", (shot) => {
    return `${rgb(shot, 40, 1)} ${rgb(shot, 760, 598)}` === "76,201,240 247,160,114";
  });
  await x.xdotool("key ctrl+c");
  const { code, out, err } = await game.done;
  assert.deepEqual([code, out], [0, ""]);
  assert.match(err, /^(There is no sound device.*\n)?$/);
});

testWith(DESKTOP, "the window passes on keys, the pointer, the wheel and the focus", async () => {
  await using x = await desktop();
  using dir = folder();
  const program = dir.program(
    `const say = (name) => (value) => console.log(name, JSON.stringify(value));
    sim.keys.down$.subscribe(say("down"));
    sim.keys.up$.subscribe(say("up"));
    sim.pointer.up$.subscribe(say("released"));
    sim.pointer.wheel$.subscribe(say("wheel"));`,
    { width: 200, height: 100, position: { x: 30, y: 40 } },
  );
  await using app = await x.open(program);
  await eventually(async () => {
    const { x: left, y: top, width, height } = await app.geometry();
    assert.deepEqual([left, top, width, height], [30, 40, 200, 100]);
  });
  // The key is held for long enough to repeat. Nothing else depends on how long that is.
  await x.xdotool("keydown w sleep 0.9 keydown shift keyup 25 keyup shift");
  await x.xdotool("mousemove 50 50 click 5 mousedown 1 mousemove 330 50 mouseup 1");
  await prints(app, 'released {"screen":{"x":300,"y":10},"world":{"x":200,"y":40},"button":0}');
  assert.deepEqual(app.out.match(/.*KeyW.*/g), ['down "KeyW"', 'up "KeyW"']);
  assert.match(app.out, /^wheel 48$/m);
  await x.xdotool("keydown a");
  await prints(app, 'down "KeyA"');
  await x.xdotool(`windowfocus ${await x.xdotool("search --maxdepth 0 --name .*")}`);
  await prints(app, 'up "KeyA"');
  app.kill("SIGINT");
  assert.deepEqual([(await app.done).code, app.err], [0, ""]);
});

testWith(
  DESKTOP,
  "function keys pause, step, restart, change speed and show the overlay",
  async () => {
    await using x = await desktop();
    using dir = folder();
    const program = dir.program(
      `console.log("setup");
    sim.keys.down$.subscribe((code) => console.log(code));
    sim.ticks$.subscribe(({ count }) => console.log("tick", count));`,
      { title: "T" },
    );
    await using app = await x.open(program);
    // A window can have the focus before its program hears keys.
    await until("it hears keys", () => x.xdotool("key a").then(() => app.out.includes("KeyA")));
    for (const [key, speed] of [["F6", ""], ["F9", " (2×)"], ["F9", " (4×)"], ["F8", " (2×)"]]) {
      await x.xdotool(`key ${key}`);
      await eventually(async () => assert.equal(await app.title(), `T (paused)${speed}`));
    }
    await x.xdotool("key F5 F7");
    await eventually(() => assert.match(app.out, /\nsetup\ntick 1\n$/));
    await x.xdotool("key F7 F3");
    await shows(
      app,
      "the overlay is up",
      (shot) => rgb(shot, 3, 3)[0] < 99 && rgb(shot, 3, 99)[0] > 250,
    );
    await eventually(() => assert.match(app.out, /setup\ntick 1\ntick 2\n$/));
    assert.equal(await app.title(), "T (paused) (2×)");
    assert.doesNotMatch(app.out, /F\d/);
  },
);

for (const [kind, extra] of [["vector", 0], ["bitmap", 2000]]) {
  testWith(
    DESKTOP,
    `a paused ${kind} scene is repainted once, and sharp, when resized`,
    async () => {
      await using x = await desktop();
      using dir = folder();
      const program = dir.program(
        `sim.view((pen) => {
        for (let i = 0; i < ${extra}; i++) pen.circle(0, 0, 3, "red");
        pen.rect(0, 0, 20, 20, "red");
      });
      sim.pointer.down$.subscribe(({ screen }) => console.log(screen.x.toFixed(1), screen.y.toFixed(1)));`,
        { width: 200, height: 100, position: { x: 0, y: 0 } },
      );
      await using app = await x.open(program, ["--stats"]);
      await shows(app, "it is painted", (shot) => rgb(shot, 100, 50).join() === "255,0,0");
      await x.xdotool("key F6 F5 F9");
      await until("it has restarted", async () => (await app.title()).endsWith("(2×)"));
      await x.xdotool(`windowsize --sync ${app.id} 600 401`);
      // Until the next frame, the window stretches the old picture.
      await eventually(async () => {
        const shot = await app.screenshot(), red = inkBox(shot, (r, g) => r === 255 && g === 0);
        assert.equal(rgb(shot, 328, 200).join(), "255,0,0");
        assert.deepEqual([red.right - red.left, red.bottom - red.top], [60, 60]);
        assert.deepEqual(inkBox(shot, (r, g) => r > g), red);
      });
      await x.xdotool("mousemove 150 110 click 1 key F7");
      await prints(app, "\n");
      assertNear(app.out.split(" ").map(Number), [50, 20], 0.4);
      app.kill("SIGINT");
      const { ticks, paints } = JSON.parse((await app.done).err);
      assert.deepEqual([ticks, paints], [1, 2]);
    },
  );
}

testWith(DESKTOP, "a window ends after --ticks, and an error in it gives status 1", async () => {
  await using x = await desktop();
  using dir = folder();
  const ball = await runProgram(example("bounce"), ["--ticks", "30", "--stats"], { env: x.env });
  assert.deepEqual([ball.code, JSON.parse(ball.err).ticks], [0, 30]);
  const program = dir.program(`sim.ticks$.subscribe(({ count }) => count < 3 || null.x);`);
  const { code, err } = await runProgram(program, [], { env: x.env });
  assert.equal(code, 1);
  assert.match(err, /TypeError.*at tick 3[^]*program\.ts:3/);
});

testWith(
  DESKTOP,
  "on a display with no GPU, one line says why, and the page is served",
  async () => {
    await using x = await desktop();
    await using app = launchDeno(["run", "-A", example("bounce")], {
      env: { ...x.env, VK_ICD_FILENAMES: "none" },
    });
    await prints(app, "http://127.0.0.1:");
    app.kill("SIGINT");
    assert.equal((await app.done).code, 0);
    assert.match(app.err, /^No window can open \(.*Vulkan.*\).*--out\.\n$/);
  },
);

testWith(DESKTOP, "every example opens a window and runs in it", async () => {
  await using x = await desktop();
  using dir = folder();
  const program = dir.write(
    "all.ts",
    `import { run } from "${mod}";
    import { examples } from "${new URL("tools/examples.ts", mod)}";
    for (const { program } of examples) await run(program);`,
  );
  const { code, err } = await runProgram(program, ["--ticks", "2", "--stats"], { env: x.env });
  assert.equal(code, 0, err);
  const ticks = err.trim().split("\n").filter((line) =>
    !line.startsWith("There is no sound device")
  )
    .map((line) => JSON.parse(line).ticks);
  assert.deepEqual(ticks, examples.map(() => 2));
  for (const { url } of examples) {
    assert.match(Deno.readTextFileSync(new URL(url)), /^if \(import\.meta\.main\) await run\(/m);
  }
});
