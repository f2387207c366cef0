import { inChromium } from "../../support/browser.ts";
import { folder, served } from "../../support/system.ts";

const levels = (worth) =>
  `const score$ = sim.model(0);
  sim.measure("score", score$);
  const level = (colour) => (sim) => {
    sim.view((pen) => pen.rect(0, 0, 999, 999, colour));
    sim.script(function* () {
      yield 0.25;
      score$.next(score$.value + ${worth});
      sim.stop();
    });
  };
  sim.script(function* () {
    for (;;) for (const colour of ["red", "lime", "blue"]) yield sim.scene(level(colour));
  });`;

inChromium("scripts and scenes rewind, and an edit keeps their moment", async (open) => {
  using dir = folder();
  await using server = await served(dir.program(levels(1)));
  const page = await open(server.url);
  await page.isAt(0);
  await page.step(35);
  await page.paints(0.5, 0.5, "0,0,255");
  await page.windTo(20);
  await page.measures("score", 1);
  dir.program(levels(10));
  await page.measures("score", 10);
  await page.isAt(20);
  await page.paints(0.5, 0.5, "0,255,0");
});
