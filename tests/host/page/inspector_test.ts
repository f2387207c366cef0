import assert from "node:assert/strict";
import { inChromium } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { until } from "../../support/system.ts";

const herd = pageOf(
  `const sheep = sim.agents(2, (n) => ({ x: 200 * n - 200, y: 0, name: "ewe " + n, age: 0 }));
  let asked = 0;
  const farm$ = sim.model({ barn: { hay: 5 } }, (farm) => void farm.barn.hay++);
  sim.model({ get spy() { return globalThis.spied = true; } }, undefined, { version: () => 1 });
  sim.pointer.down$.subscribe(() => asked++);
  sim.ticks$.subscribe(({ count }) => {
    sheep.step((one) => void (one.age++, one.y += 10), "random");
    if (count === 8) sheep.remove(sheep.all[0]);
  });
  sim.measure("clicks", () => asked);
  sim.view(sheep, (pen) => sheep.all.forEach(({ x, y }) => pen.circle(x, y, 8, "blue")));
  return { sheep, farm$ };`,
);

const row = (name) => `xpath=//summary[span[text()="${name}"]]`;

inChromium(
  "a clicked agent is followed, any state can be opened, and the run is unaltered",
  async (open) => {
    const plain = await open(await herd());
    await plain.isAt(0);
    await plain.step(10);
    const expected = await plain.saved("Save recording");

    const page = await open(await herd());
    await page.isAt(0);
    await page.step(2);
    await page.paints(0.25, 0.5 - 20 / 600, "0,0,255");
    await page.evaluate("spied = false");
    await page.push("Inspect");
    await page.mouse.click(...await page.spot(0.25, 0.5 - 20 / 600));
    await page.has(".agent", /x\s+-200\s+y\s+20\s+name\s+"ewe 0"\s+age\s+2/);
    await page.step(3);
    await page.has(".agent", /age\s+5/);
    const ring = await (await page.$(".ring")).boundingBox(),
      [x, y] = await page.spot(0.25, 250 / 600);
    assert.ok(Math.hypot(ring.x + 13 - x, ring.y + 13 - y) < 2);

    await page.click(row("farm$"));
    await (await page.waitForSelector(row("barn"))).click();
    await page.has(row("hay"), /10/);
    await page.has(row("model 2"), /spy a getter/);
    assert.equal(await page.evaluate("spied"), false);

    await page.windTo(1);
    await page.has(".agent", /"ewe 0"\s+age\s+1/);
    await page.step(9);
    await page.has("aside", /has been removed/);
    await until("the ring has gone", async () => !await page.shows(".ring"));
    assert.equal(await page.saved("Save recording"), expected);
    assert.deepEqual(page.errors, []);
  },
);

const village = pageOf(`const soil = sim.grid(4, 3);
  soil.fill((_, x, y) => 10 * y + x);
  const folk = sim.agents(2, (n) => ({ x: 3 * n, y: 2, name: "AB"[n] }));
  const ties = folk.links();
  ties.add(...folk.all);
  sim.camera.next({ x: 0, y: 0, zoom: 100 });
  sim.pointer.wheel$.subscribe();
  sim.scene((sim) => void (sim.model("title"), sim.after(0.1, () => sim.stop())));
  const last$ = sim.model({ open: true });
  return { soil, ties, last$ };`);

inChromium(
  "it shows cells and neighbours, says why it picked nothing, and takes the wheel",
  async (open) => {
    const page = await open(await village());
    const clickAt = async (x, y) => page.mouse.click(...await page.spot(0.5 + x / 8, 0.5 - y / 6));
    await page.isAt(0);
    await page.step(2);
    await clickAt(2, 1);
    await page.has(".agent", /^soil at 2, 1\s+12$/);
    await clickAt(0, 2);
    await page.has(".agent", /"A"\s+soil at 0, 2\s+20\s+neighbours in ties\s+list of 1/);
    await clickAt(-3, -2);
    await page.has("aside", /No agent or cell is at -[23]/);
    await page.click(row("soil"));
    await page.has(row("y 1"), /10 11 12 13/);

    await page.click(row("last$"));
    await page.has("aside", /"title"/);
    await page.step(8);
    await until("the scene has gone", async () => !/"title"/.test(await page.text("aside")));
    assert.ok(await page.shows(row("open")));

    await page.windTo(3);
    await page.mouse.move(...await page.spot(0.5, 0.5));
    await page.turnWheel(120);
    await page.settles();
    await page.step();
    assert.deepEqual([await page.tick(), await page.length(), page.errors], [4, 10, []]);
  },
);
