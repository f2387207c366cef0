import { lerp, run, simulation } from "../mod.ts";

const title = "Life";
const description =
  "Conway's Game of Life. Drag to paint cells. The wheel zooms and the arrows pan.";

/** Conway's rule: three neighbours bring a cell to life, and two keep it alive. */
const lives = (alive: boolean, around: number) => around === 3 || (alive && around === 2);

export const life = simulation({
  title,
  description,
  width: 1000,
  height: 1000,
  background: "#0b0e17",
}, (sim) => {
  const { camera, keys, pointer, random } = sim;
  const size = sim.param("size", 1000, { min: 10, max: 2000, step: 10 }).value;
  const density = sim.param("density", 0.2, { min: 0, max: 1 }).value;
  const running = sim.param("running", true);

  const board = sim.grid(size, size, { wrap: true, type: Uint8Array });
  board.fill(() => Number(random.chance(density)));
  sim.ticks$.subscribe(() => {
    if (running.value) board.step((cell, around) => Number(lives(cell === 1, around)));
  });
  sim.measure("alive", () => board.total());

  pointer.strokes$.subscribe(({ from: { world: a }, to: { world: b } }) => {
    const steps = Math.ceil(Math.hypot(b.x - a.x, b.y - a.y)) || 1;
    for (let n = 0; n <= steps; n++) {
      const cell = board.cellAt({ x: lerp(a.x, b.x, n / steps), y: lerp(a.y, b.y, n / steps) });
      if (cell) board.set(cell.x, cell.y, 1);
    }
  });

  camera.limit({ bounds: board.bounds, maxZoom: 100 });
  camera.fit(board.bounds);
  pointer.wheel$.subscribe((pixels) => camera.zoomAt(pointer.screen, Math.pow(2, -pixels / 240)));
  sim.ticks$.subscribe(({ dt }) => {
    const dx = keys.axis("ArrowLeft", "ArrowRight"), dy = keys.axis("ArrowDown", "ArrowUp");
    const stride = 600 * dt / camera.value.zoom;
    camera.moveBy(dx * stride, dy * stride);
  });
  sim.view(board, (pen) => pen.grid(board, ["#0b0e17", "#9ef0c0"]));
  return { board, camera };
});

if (import.meta.main) await run(life);
