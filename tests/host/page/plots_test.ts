import assert from "node:assert/strict";
import { openTab } from "../../support/browser.ts";
import { pageOf } from "../../support/shared.ts";
import { testWith, until } from "../../support/system.ts";

testWith(
  ["chromium"],
  "the page's charts have readable axes, a legend and a value under the pointer",
  async () => {
    const url = pageOf(
      `const n$ = sim.model(0, (n) => n + 1);
    sim.measure("heat", () => 36.98 + n$.value / 500);
    sim.measure("up", n$);
    sim.measure("<i>down", () => 20 - n$.value);
    sim.plot("Both", { y: ["up", "<i>down"] });
    sim.plot("Dice", { histogram: () => [1, 2, 2, 2] });`,
      {},
      { ticks: 20 },
    );
    await using page = await openTab(await url());
    const chart = (name) => page.getByRole("img", { name, exact: true });
    const textsOf = (name) => chart(name).locator("text").allTextContents();
    await page.locator("figcaption").getByText("37.02").waitFor();
    assert.deepEqual((await textsOf("heat over time")).slice(0, 3), ["36.98", "37.00", "37.02"]);
    assert.deepEqual((await textsOf("Both")).slice(0, 2), ["up", "<i>down"]);
    await page.locator("figcaption").getByText("20 · 0").waitFor();
    assert.equal(await page.locator("figure").count(), 3);

    for (
      const [name, words] of [["Both", "up 20 at 0.333 s\n<i>down 0 at 0.333 s"], [
        "Dice",
        "1.5 to 2.5: 3",
      ]]
    ) {
      const { width, height } = await chart(name).boundingBox();
      await chart(name).hover({ position: { x: width - 1, y: height / 2 } });
      const shown = () => page.locator("figure output:visible").allTextContents();
      await until(`${name} shows its values`, async () => (await shown()).join() === words);
    }
    assert.deepEqual(page.errors, []);
  },
);

testWith(
  ["chromium"],
  "the page shows units, and a tap gives a readout that covers no data and stays until the next press",
  async () => {
    const url = pageOf(
      `sim.param("dose", 2, { min: 0, max: 5, unit: "mg" });
      sim.measure("ill", sim.model(0, (n) => n + 1), { unit: "people" });
      sim.plot("Outbreak", { y: "ill", data: [{ x: 1, y: 19 }] });`,
      { timeUnit: "day", rate: 10 },
      { ticks: 20 },
    );
    await using page = await openTab(await url(), {
      hasTouch: true,
    });
    const chart = page.getByRole("img", { name: "Outbreak" }),
      readout = page.locator("figure output");
    const caption = page.locator("figcaption").getByText("20 people");
    await caption.waitFor();
    for (const words of ["dose (mg)", "2.0 days", "time (days)"]) {
      await page.getByText(words).first().waitFor();
    }

    const { width, height } = await chart.boundingBox();
    await chart.tap({ position: { x: width - 1, y: height / 2 } });
    await readout.waitFor();
    assert.equal(
      await readout.textContent(),
      "ill 20 people at 2 days\nobserved 19 people at 1 day",
    );
    const words = await readout.boundingBox(),
      mark = await chart.locator("circle[r='4.5']").first().boundingBox();
    assert.ok(words.y + words.height <= mark.y && words.y >= 0);
    await caption.tap();
    await readout.waitFor({ state: "hidden" });
    assert.deepEqual(page.errors, []);
  },
);
