import assert from "node:assert/strict";
import { inBothBrowsers } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { until } from "../../support/system.ts";

const game = pageOf(`sim.param("pace", 5, { min: 0, max: 10, step: 1 });
  sim.measure("keys", sim.keys.down$.pipe(rx.scan((all, code) => all + code, "")));
  sim.ticks$.subscribe(() => {
    // A test can make ticks slow.
    for (const end = Date.now() + (globalThis.slowness ?? 0); Date.now() < end;);
  });
  sim.measure("wheel", sim.pointer.wheel$);
  sim.view(sim.pointer.strokes$, (pen, { to: { world } }) => pen.circle(world.x, world.y, 30, "red"), {
    keep: true,
  });`);

inBothBrowsers("the game hears keys after any control has been used", async (open) => {
  const page = await open(await game()), { keyboard } = page;
  await page.push("Start");
  await page.click("[aria-label=pace]");
  const pace = await page.setting("pace");
  await keyboard.press("ArrowLeft");
  await page.measures("keys", "ArrowLeft");

  // A menu's list is the browser's own, and out of a test's reach.
  await page.$eval("[aria-label=Speed]", (menu) => {
    menu.dispatchEvent(new PointerEvent("pointerdown"));
    menu.focus();
  });
  await page.choose("[aria-label=Speed]", "2");
  await keyboard.press("ArrowDown");
  await page.measures("keys", "ArrowLeftArrowDown");
  const speed = await page.$eval("[aria-label=Speed]", ({ value }) => value);
  assert.deepEqual([await page.setting("pace"), speed], [pace, "2"]);

  await page.focus("[aria-label=Restart]");
  await keyboard.press("Enter");
  await keyboard.press("Space");
  await page.measures("keys", "Space");
  await page.focus("[aria-label=Step]");
  await keyboard.press("ArrowUp");
  await page.measures("keys", "SpaceArrowUp");

  await page.focus("[aria-label=pace]");
  await keyboard.press("ArrowRight");
  await page.isSet("pace", Number(pace) + 1);
  await keyboard.press("Escape");
  await keyboard.press("ArrowRight");
  await page.measures("keys", "SpaceArrowUpArrowRight");
  assert.equal(await page.setting("pace"), String(Number(pace) + 1));
});

const flapper = pageOf(`sim.play(tone());
  const flaps$ = sim.model(0, (flaps) => sim.keys.pressed("Space") ? flaps + 1 : flaps);
  sim.measure("flaps", flaps$);`);

inBothBrowsers("a control keeps Space only if the keyboard has led to it", async (open) => {
  const page = await open(await flapper()), { keyboard } = page;
  const flapsTo = async (flaps) => {
    await keyboard.press("Space");
    await page.measures("flaps", flaps);
  };
  await page.isAt(0);
  await flapsTo(1);
  await keyboard.press("Tab");
  for (const name of ["Pause", "Play", "Pause", "Play"]) {
    await keyboard.press("Space");
    await page.button(name);
  }
  assert.equal(await page.measure("flaps"), "1");
  for (const key of ["Tab", "Tab", "Space"]) await keyboard.press(key);
  await page.isAt(0);
  await flapsTo(1);

  await page.push("Mute");
  await flapsTo(2);
  await page.evaluate(() =>
    document.querySelector("aside").insertAdjacentHTML(
      "afterbegin",
      `<button onclick="nextSibling.showModal()">Source</button><dialog><button>A</button></dialog>`,
    )
  );
  await page.push("Source");
  for (const key of ["Space", "Escape"]) await keyboard.press(key);
  await flapsTo(3);
  assert.equal(await page.shows("dialog"), false);

  await page.reload();
  await page.isAt(0);
  assert.equal(await page.$eval("[aria-label=Mute]", ({ ariaPressed }) => ariaPressed), "true");
});

inBothBrowsers("Ctrl+C is the browser's, and the function keys are the player's", async (open) => {
  const page = await open(await game()), { keyboard } = page;
  await page.isAt(0);
  await keyboard.press("F7");
  await page.isAt(1);
  await keyboard.press("F9");
  await keyboard.press("F6");
  await keyboard.down("Control");
  await keyboard.press("c");
  await keyboard.up("Control");
  await keyboard.press("z");
  await page.measures("keys", "ControlLeftKeyZ");
  await keyboard.press("F6");
  await keyboard.press("F5");
  await page.isAt(0);
  await keyboard.press("F3");
  await page.has("aside", /Inspector/i);
  assert.equal(await page.$eval("[aria-label=Speed]", ({ value }) => value), "2");
  assert.ok(await page.button("Undo"));
});

inBothBrowsers(
  "while paused, a stroke and the wheel show at once, and a passing pointer does nothing",
  async (open) => {
    const page = await open(await game()), { mouse } = page;
    await page.paints(0.2, 0.2, "255,255,255");
    assert.ok(await page.shows(".start"));
    await mouse.move(...await page.spot(0.1, 0.9));
    await mouse.move(...await page.spot(0.2, 0.2));
    await page.settles();
    assert.equal(await page.tick(), 0);
    await mouse.down();
    await page.paints(0.2, 0.2, "255,0,0");
    await mouse.move(...await page.spot(0.8, 0.2));
    await page.paints(0.8, 0.2, "255,0,0");
    await mouse.up();
    await page.turnWheel(120);
    await until("the wheel arrives", async () => Number(await page.measure("wheel")) > 0);
    await page.has(".hint", /Paused/);

    // After a rewind, only an action takes the future away.
    const length = await page.length();
    await page.windTo(1);
    await mouse.move(...await page.spot(0.5, 0.8));
    await page.keyboard.press("Shift");
    await page.settles();
    assert.equal(await page.length(), length);
    await mouse.down();
    await page.paints(0.5, 0.8, "255,0,0");
    assert.deepEqual([await page.length(), await page.colourAt(0.8, 0.2)], [2, "255,255,255"]);
  },
);

inBothBrowsers("Pause holds in a heavy run, also when it is clicked impatiently", async (open) => {
  const page = await open(await game()), box = await (await page.button("Play")).boundingBox();
  await page.evaluate("slowness = 400");
  await page.push("Play");
  await page.reaches(1);
  // Both clicks are made while one tick runs, and so while the button says Pause.
  await page.evaluate(() => {
    const clicks = [new MouseEvent("click"), new MouseEvent("click")];
    // The clock is coarse, and has to move on before the button changes.
    while (performance.now() < clicks[1].timeStamp + 2);
    const button = document.querySelector(".main");
    button.dispatchEvent(clicks[0]);
    return new Promise((done) => {
      const wait = () => button.ariaLabel === "Play" ? done() : requestAnimationFrame(wait);
      wait();
    }).then(() => button.dispatchEvent(clicks[1]));
  });
  await page.settles();
  await page.has(".hint", /Paused/);
  await page.mouse.click(box.x + 20, box.y + 20);
  await page.button("Pause");
  await page.mouse.click(box.x + 20, box.y + 20);
  await page.has(".hint", /Paused/);
});
