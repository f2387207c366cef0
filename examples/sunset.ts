// Views are painted in the order they are made, so the hills cover the sun.
import { hsv, run, rx, simulation } from "../mod.ts";

const title = "Sunset";
const description = "The sun sinks behind two hills as a cloud drifts by.";

export const sunset = simulation({ title, description, width: 480, height: 270 }, (sim) => {
  const screen = { space: "screen" } as const;
  const sun$ = sim.time$.pipe(rx.map((time) => 110 + 2 * time));
  const cloud$ = sim.model(-80, (x) => x + 1);
  cloud$.subscribe((x) => x > 500 && cloud$.reset());
  const seconds$ = sim.time$.pipe(rx.map(Math.floor), rx.distinctUntilChanged());

  sim.view((pen) => {
    for (let y = 2; y < 272; y += 2) {
      pen.rect(240, y, 480, 4, hsv(0.7 + y / 560, 0.6, 0.45 + y / 380));
    }
  }, screen);
  sim.view(sun$, (pen, y) => {
    pen.glow(250, y, 110, "#ffe9a8");
    pen.circle(250, y, 30, "#fff3c4");
  }, screen);
  sim.view((pen) => {
    pen.ellipse(110, 290, 230, 115, "#46305e");
    pen.ellipse(400, 310, 250, 115, "#291d42");
  }, screen);
  sim.view(cloud$, (pen, x) => {
    pen.ellipse(x + 26, 74, 46, 11, "#ffe3ea");
    pen.circle(x + 14, 64, 15, "#ffe3ea");
    pen.circle(x + 37, 61, 19, "#ffe3ea");
  }, screen);
  sim.view(
    seconds$,
    (pen, s) => pen.text(`${s} s`, 14, 20, { fill: "white", align: "left" }),
    screen,
  );
  return { sun$, cloud$ };
});

if (import.meta.main) await run(sunset);
