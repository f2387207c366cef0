import assert from "node:assert/strict";
import { keysNamedIn } from "../../../host/web/build/named_keys.ts";
import { openTab } from "../../support/browser.ts";
import { openPhone } from "../../support/phone.ts";
import { assertNear } from "../../support/pictures.ts";
import { pageOf } from "../../support/shared.ts";
import { example, exportPage, folder, testWith, until } from "../../support/system.ts";

const onPhone = (name, fn) => testWith(["chromium"], name, fn);

Deno.test("the keys that a program names are found, and everyday words are not", () => {
  const named = (source) => keysNamedIn(source).join(" ");
  assert.equal(named("{ ArrowUp: 1, Space: 2 }; code === 'Enter'"), "ArrowUp Space Enter");
  assert.equal(named("/^Digit[1-3]$/; /Key[AZ]/"), "KeyA KeyZ Digit1 Digit2 Digit3");
  assert.equal(keysNamedIn("`Digit${n}`; code.startsWith('Arrow')").length, 14);
  assert.equal(named('"Go Home. The End"; myKeyA; // "Escape" and KeyB'), "");
});

onPhone("Pong's paddles move at once under two fingers, which may slide", async () => {
  using dir = folder();
  await using page = await openPhone(await exportPage(dir, example("pong")));
  assert.equal(await page.keys(), "W S ↑ ↓");
  const [w, s, down] = await Promise.all(["KeyW", "KeyS", "ArrowDown"].map(page.key));
  await page.press(w, down);
  await page.paints(0.05, 0.02, "76,201,240");
  await page.paints(0.95, 0.98, "247,160,114");
  await page.drag(s, down);
  await page.paints(0.05, 0.98, "76,201,240");

  // Two fingers are still down.
  const { x, y } = await (await page.button("Pause")).boundingBox();
  await page.tapWith(s, down, { x: x + 18, y: y + 18 });
  await page.button("Play");
  assert.deepEqual([await page.evaluate("document.body.scrollWidth"), page.errors], [390, []]);

  await using desk = await openTab(page.url());
  await desk.reaches(5);
  assert.ok(await desk.getByRole("group", { name: "Keys" }).isHidden());
});

onPhone("Snake, which only listens, gets its keys too, on a phone that lies flat", async () => {
  using dir = folder();
  await using page = await openPhone(await exportPage(dir, example("snake")), {
    width: 750,
    height: 340,
  });
  assert.equal(await page.keys(), "↑ ← ↓ → Space");
  for (const [key, row] of [["ArrowDown", 20.5], ["Space", 10.5]]) {
    await page.press(await page.key(key));
    await page.lift();
    const atHead = async () => (await page.colourAt(6.5 / 21, row / 21)).split(",")[1];
    await until("the head is there", async () => await atHead() === "255");
  }
});

onPhone(
  "a pinch is the wheel and presses nothing, and one finger draws from its start",
  async () => {
    const url = pageOf(`const log = globalThis.log = { strokes: [], zoom: 1 };
    sim.pointer.strokes$.subscribe(({ to }) => log.strokes.push(to.screen.x));
    sim.camera.explore();
    sim.camera.subscribe(({ zoom }) => log.zoom = zoom);`);
    await using page = await openPhone(await url());
    // A finger waits for a second one by a timer, which here runs only when the test says so.
    await page.evaluate(() => {
      globalThis.setTimeout = (act) => void (globalThis.timeIsUp = act);
    });
    const [a, b, c, d] = await Promise.all([0.3, 0.4, 0.6, 0.7].map((x) => page.spot(x, 0.5)));
    const log = () => page.evaluate("log");
    await page.press(b, c);
    await page.drag(a, d);
    await page.lift();
    await until("it has zoomed", async () => (await log()).zoom > 1.95);
    assertNear((await log()).zoom, 2, 0.05);
    assert.deepEqual((await log()).strokes, []);
    await page.press(a);
    await page.drag(d);
    await page.lift();
    await until("it has drawn", async () => (await log()).strokes.length > 1);
    assertNear((await log()).strokes, [240, 560], 2);
    await page.press(b);
    await page.settles();
    await page.evaluate("timeIsUp()");
    await until("a finger that rests has pressed", async () => (await log()).strokes.length > 2);
    assertNear((await log()).strokes, [240, 560, 320], 2);
    assert.ok(await page.getByRole("group", { name: "Keys" }).isHidden());
  },
);

onPhone("Paint has just its own keys, which cover nothing however the phone is held", async () => {
  using dir = folder();
  await using page = await openPhone(await exportPage(dir, example("paint")));
  assert.equal(await page.keys(), "1 2 3 4 5 6 C Z");
  for (const [width, height] of [[375, 667], [667, 375], [915, 412]]) {
    await page.setViewportSize({ width, height });
    await page.settles();
    await page.settles();
    const [keys, [picture], [bar]] = await Promise.all(
      ["kbd", ".screen canvas", ".transport"].map((selector) =>
        page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()))
      ),
    );
    for (const key of keys) {
      assert.ok(key.left >= picture.right || key.top >= picture.bottom, `at ${width}`);
      assert.ok(key.bottom + 24 <= bar.top && key.right <= width && key.width >= 44, `at ${width}`);
    }
    assert.ok(bar.bottom <= height && picture.height > 250, `at ${width}`);
  }
});
