import { type Drag, overlaps, run, rx, simulation } from "../mod.ts";

const title = "Paint";
const description = "Drag to paint. The keys 1 to 6 pick a colour, Z undoes and C clears.";

const paper = "#fdfaf3";
const colours = {
  Digit1: "#22223b",
  Digit2: "#e63946",
  Digit3: "#f4a261",
  Digit4: "#2a9d8f",
  Digit5: "#3a86ff",
  Digit6: "#9b5de5",
};
const toolbar = { x: 400, y: 570, width: 800, height: 60 };

export const paint = simulation({ title, description, background: paper }, (sim) => {
  const { keys, pointer } = sim;
  const colour$ = sim.model(colours.Digit1);

  // Clearing lays a fresh sheet on top, so it is undone like any stroke.
  const marks$ = new rx.Subject<Drag | "sheet">();
  const canvas = sim.view(marks$, (pen, mark) => {
    if (mark === "sheet") return pen.rect(0, 0, sim.width, sim.height, paper);
    const from = mark.from.world, to = mark.to.world;
    pen.circle(to.x, to.y, 4, colour$.value);
    pen.line(from.x, from.y, to.x, to.y, { stroke: colour$.value, lineWidth: 8 });
  }, { keep: true });

  // How many marks there were before each stroke.
  const history: number[] = [];
  const undo = () => canvas.clear((history.pop() ?? 0) - canvas.drawings);
  const clear = () => {
    history.push(canvas.drawings);
    marks$.next("sheet");
  };

  const swatches = Object.entries(colours).map(([key, colour], i) => {
    const act = () => colour$.next(colour);
    return { x: 34 + 48 * i, y: 570, radius: 24, colour, key, act };
  });
  const buttons = [
    { x: 630, y: 570, width: 100, height: 40, label: "Undo (Z)", key: "KeyZ", act: undo },
    { x: 740, y: 570, width: 100, height: 40, label: "Clear (C)", key: "KeyC", act: clear },
  ];
  const tools = [...swatches, ...buttons];
  keys.down$.subscribe((code) => tools.find(({ key }) => key === code)?.act());

  let painting = false;
  pointer.down$.subscribe(({ screen }) => {
    painting = !overlaps(screen, toolbar);
    if (painting) history.push(canvas.drawings);
    else tools.find((tool) => overlaps(screen, tool))?.act();
  });
  pointer.strokes$.pipe(rx.filter(() => painting)).subscribe(marks$);

  sim.view(colour$, (pen, chosen) => {
    pen.rect(toolbar.x, toolbar.y, toolbar.width, toolbar.height, "#ece6d8");
    swatches.forEach(({ x, y, colour }, i) => {
      pen.circle(x, y, colour === chosen ? 22 : 15, colour);
      pen.text(i + 1, x, y, "white");
    });
    for (const { x, y, width, height, label } of buttons) {
      pen.rect(x, y, width, height, { fill: paper, stroke: "#b9b09a", corner: 8 });
      pen.text(label, x, y, "#444");
    }
  }, { space: "screen" });
  return { colour$, canvas };
});

if (import.meta.main) await run(paint);
