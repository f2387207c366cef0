import assert from "node:assert/strict";
import { unpack } from "../../../host/web/packed_text.ts";
import { inChromium } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { exportPage, folder, runProgram, until } from "../../support/system.ts";

const DIAL = `const speed = sim.param("speed", 1, { min: 0, max: 10, step: 1 });
  const size = sim.param("size", 20, { min: 10, max: 500, step: 10 }).value;
  sim.param("crowd", 10, { min: 1, max: 100_000, step: 1 });
  if (size === 490) throw new Error("There is no room.");
  const x$ = sim.model(0, (x) => {
    // A test can make ticks slow, without changing what they do.
    for (const end = Date.now() + (globalThis.slowness ?? 0); Date.now() < end;);
    return x + speed.value + (sim.keys.held("KeyD") ? 1000 : 0);
  });
  sim.ticks$.subscribe(() => sim.keys.pressed("KeyR") && speed.set(1));
  sim.measure("x", x$);`;

const dial = pageOf(DIAL), shortDial = pageOf(DIAL, {}, { ticks: 50 });

/** A page at tick 30, whose speed became 3 at tick 11. */
async function changed(open) {
  const page = await open(await dial());
  await page.isAt(0);
  await page.step(10);
  await page.slide("speed", 3);
  await page.step(20);
  await page.measures("x", 70);
  return page;
}

const lastTicks = async (page) => [
  Number((await page.saved("Save CSV")).trim().split("\n").at(-1).split(",")[0]),
  JSON.parse((await page.saved("Save recording")).trim().split("\n").at(-1)).tick,
];

inChromium(
  "the address holds each change with its tick, and a copied link all input",
  async (open) => {
    const page = await changed(open), hash = () => page.evaluate("location.hash");
    await until("the address has it", async () => await hash() === "#seed=0&speed@11=3");
    await page.keyboard.down("d");
    await page.isAt(31);
    await page.keyboard.up("d");
    for (let n = 0; n < 30; n++) await page.slide("speed", n % 2), await page.step();
    await page.measures("x", 1088);
    await until("all 31 changes are there, packed", async () => {
      const [, input] = (await hash()).match(/^#seed=0&input=(.*)/) ?? [];
      return input && JSON.parse(await unpack(input)).rows.length === 31;
    });
    const packed = await hash();
    await page.push("Copy link");
    const link = await until(
      "it is made",
      () => page.$eval("input.wide", ({ value }) => value),
    );

    const whole = await open(link);
    await whole.isAt(61);
    await whole.measures("x", 1088);
    for (const [hash, ticks, x] of [["#seed=0&speed@11=3", 30, 70], [packed, 61, 88]]) {
      const again = await open(await dial() + hash);
      await again.isAt(0);
      await again.step(ticks);
      await again.measures("x", x);
    }
  },
);

inChromium(
  "Step and Play follow the recorded future, and a branch or a restart can be undone",
  async (open) => {
    const page = await changed(open);
    await page.windTo(5);
    await page.isSet("speed", 1);
    await page.step(10);
    await page.measures("x", 25);
    assert.deepEqual([await page.length(), await lastTicks(page)], [30, [30, 30]]);

    await page.slide("speed", 10);
    await page.step();
    await page.measures("x", 35);
    assert.equal(await page.length(), 16);
    await page.push("Undo");
    await page.isAt(15);
    await page.windTo(30);
    await page.measures("x", 70);
    await page.push("Redo");
    await page.measures("x", 35);

    await page.slide("size", 100);
    await page.isAt(0);
    await page.push("Undo");
    await page.measures("x", 35);
    await page.isSet("size", 20);
    const marks = await page.$$eval(
      "[type=range][title]",
      (all) => all.map((one) => one.ariaLabel),
    );
    assert.deepEqual(marks, ["size"]);

    await page.windTo(0);
    await page.push("Play");
    await page.reaches(20);
    await page.windTo(16);
    await page.measures("x", 35);
    assert.deepEqual(page.errors, []);
  },
);

inChromium(
  "a slider that is moved during a rebuild, or before a rewind, is kept at its tick",
  async (open) => {
    const page = await changed(open);
    await page.slide("speed", 5);
    await page.windTo(3);
    await page.windTo(30);
    await page.step();
    await page.measures("x", 75);

    // A tick fills a frame, and once a rebuild shows, the page gets no frame until it is let go.
    await page.evaluate(() => {
      const request = requestAnimationFrame, winding = document.querySelector(".winding");
      Object.assign(globalThis, { slowness: 45, holding: true });
      globalThis.requestAnimationFrame = (frame) =>
        request((now) => holding && !winding.hidden ? requestAnimationFrame(frame) : frame(now));
    });
    await page.settles();
    await page.slide("Timeline", 25);
    await until("it is being rebuilt", () => page.shows(".winding"));
    await page.slide("speed", 0);
    await page.evaluate("slowness = 0");
    assert.match(await page.saved("Save CSV"), /\n25,[\d.]+,55\n$/);
    assert.ok(await page.$eval(".winding", ({ hidden }) => !hidden));
    await page.evaluate("holding = false");
    await page.isAt(25);
    await page.step(2);
    await page.measures("x", 55);
    assert.match(await page.saved("Save recording"), /"tick":26,"input":\["set","speed",0\]/);
  },
);

inChromium("a loaded recording plays to its end, whatever the page's own length", async (open) => {
  using dir = folder();
  const tape = dir.file("a.jsonl");
  await runProgram(dir.program(DIAL), ["--headless", "--ticks=80", "--record", tape]);
  const playedOn = async (url) => {
    const page = await open(url);
    await page.isAt(0);
    await page.setInputFiles("input[type=file]", tape);
    await page.isAt(80);
    await page.measures("x", 80);
    return page;
  };
  await (await playedOn(await shortDial())).has(".hint", /ended/);
  const endless = await playedOn(await dial());
  await endless.has(".hint", /Paused/);
  await endless.push("Play");
  await endless.reaches(81);
});

inChromium(
  "a refused value leaves its field, with the reason, and a wide range is logarithmic",
  async (open) => {
    const page = await changed(open);
    await page.type(page.field("speed"), "99\n");
    await page.has("aside", /"speed" must be a whole number from 0 to 10/);
    await page.isSet("speed", 3);
    await page.slide("size", 490);
    await page.has("aside", /There is no room/);
    await page.isSet("size", 20);
    assert.deepEqual([await page.tick(), page.errors], [30, []]);
    const placeOfUndo = async () => (await page.$("[aria-label=Undo]")).boundingBox();
    const place = await placeOfUndo();
    await page.push("Restart");
    await page.isAt(0);
    assert.doesNotMatch(await page.text("aside"), /must be|no room/);
    await page.push("Undo");
    await page.isAt(30);
    assert.deepEqual(await placeOfUndo(), place);
    await page.press(page.field("size"), "ArrowUp");
    await page.isSet("size", 30);

    const values = [];
    for (const place of [0, 1, 110, 999]) {
      await page.slide("crowd", place);
      values.push(Number(await page.setting("crowd")));
    }
    assert.deepEqual([values[0], values[1], values[3]], [1, 2, 100_000]);
    assert.ok(values[2] > 100 && values[2] < 3000, `the middle is ${values[2]}`);
  },
);

inChromium("a slider follows param.set, also through a rewind", async (open) => {
  const page = await changed(open);
  await page.keyboard.press("r");
  await page.isSet("speed", 1);
  assert.equal(await page.$eval("[aria-label=speed]", ({ value }) => value), "1");
  await page.windTo(20);
  await page.isSet("speed", 3);
});

inChromium(
  "a page with a recording opens its own links, and a reload finds the recording",
  async (open) => {
    using dir = folder();
    const tape = dir.write("a.jsonl", await (await changed(open)).saved("Save recording"));
    const url = await exportPage(dir, dir.program(DIAL), ["--replay", tape]);
    const page = await open(url);
    await until("the address is written", () => page.url().endsWith("#seed=0&speed@11=3"));
    await page.reload();
    await page.isAt(0);
    assert.equal(await page.length(), 30);

    await page.windTo(5);
    await page.slide("speed", 10);
    await page.step(2);
    // As in Safari, the clipboard takes a write only while the click is being handled.
    await page.evaluate(() => {
      navigator.clipboard.write = async ([item]) => {
        if (globalThis.event?.type !== "click") throw new Error("Not allowed");
        globalThis.copied = await (await item.getType("text/plain")).text();
      };
    });
    await page.push("Copy link");
    const linked = await open(
      await until("it is copied", () => page.evaluate("globalThis.copied")),
    );
    await linked.isAt(7);
    await linked.measures("x", 25);
    const wound = await open(`${url}#tick=20`);
    await wound.isAt(20);
    await wound.measures("x", 40);
  },
);

inChromium("a bad link names all that it drops, and always leaves controls", async (open) => {
  const page = await open(`${await dial()}#seed=x&size=9&sped=2&speed=4&speed@5=11&input=AAAA`);
  await page.isSet("speed", 4);
  for (const words of [/seed must/, /"size" must/, /"sped"/, /not "11"/, /damaged/]) {
    assert.match(await page.text(".notices"), words);
  }
  const other = await open(`${await dial()}#size=490`);
  await other.has(".notices", /cannot start with size = 490\. There is no room/);
  await other.slide("size", 30);
  await other.isSet("size", 30);
});

inChromium("no sound is made while a run is rebuilt", async (open) => {
  const beeping = pageOf(
    "sim.ticks$.subscribe(({ count }) => count <= 20 && sim.play(tone({ hz: 440, seconds: 0.01 })));",
  );
  const page = await open(await beeping());
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.beeps = 0;
    AudioBufferSourceNode.prototype.start = function (...args) {
      globalThis.beeps++;
      start.apply(this, args);
    };
    globalThis.AudioContext = class extends AudioContext {
      constructor() {
        super();
        globalThis.audio = this;
      }
    };
  });
  await page.push("Step");
  await until(
    "sound can be heard",
    () => page.evaluate("globalThis.audio?.state === 'running'"),
  );
  await page.push("Play");
  await page.reaches(60);
  assert.ok(await page.evaluate("beeps") > 0);
  // Play is pressed before the rebuild has run its first tick.
  await page.evaluate(() => {
    globalThis.beeps = 0;
    const slider = document.querySelector("[aria-label=Timeline]");
    slider.value = 30;
    slider.dispatchEvent(new Event("input"));
    dispatchEvent(new KeyboardEvent("keydown", { code: "F6" }));
  });
  await page.settles();
  await page.reaches(70);
  assert.equal(await page.evaluate("beeps"), 0);
});
