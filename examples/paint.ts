import { run, rx, simulation } from "../mod.ts";

const title = "Paint";
const description = "Drag to paint. The keys 1 to 6 pick a colour, Z undoes a stroke and C clears.";

const colours = ["#22223b", "#e63946", "#f4a261", "#2a9d8f", "#3a86ff", "#9b5de5"];

export const paint = simulation({ title, description, background: "#fdfaf3" }, (sim) => {
  const { keys, pointer } = sim;
  const colour$ = sim.model(colours[0]);

  // A press is a piece of no length, so that a click leaves a dot.
  const pieces$ = rx.merge(pointer.down$.pipe(rx.map((to) => ({ from: to, to }))), pointer.drag$);
  // How many pieces there were before each stroke.
  const strokes: number[] = [];
  pointer.down$.subscribe(() => strokes.push(canvas.drawings));
  const canvas = sim.view(pieces$, (pen, { from: { world: a }, to: { world: b } }) => {
    if (a === b) pen.circle(a.x, a.y, 4, colour$.value);
    else pen.line(a.x, a.y, b.x, b.y, { stroke: colour$.value, lineWidth: 8 });
  }, { keep: true });

  keys.down$.subscribe((code) => {
    if (/^Digit[1-6]$/.test(code)) colour$.next(colours[Number(code.at(-1)) - 1]);
    if (code === "KeyZ") canvas.clear((strokes.pop() ?? 0) - canvas.drawings);
    if (code === "KeyC") strokes.length = 0, canvas.clear();
  });

  sim.view(colour$, (pen, chosen) => {
    colours.forEach((colour, i) => {
      pen.circle(30 + 44 * i, 570, colour === chosen ? 19 : 13, colour);
      pen.text(i + 1, 30 + 44 * i, 570, "white");
    });
    pen.text("drag: paint · Z: undo · C: clear", 784, 570, { align: "right", fill: "#777" });
  }, { space: "screen" });
  return { colour$, canvas };
});

if (import.meta.main) await run(paint);
