import { clamp, hsv, loadImage, run, rx, shape, simulation } from "../mod.ts";

const title = "Forest";
const description = "Arrow keys walk, the wheel zooms, and holding M shows the whole map.";

const background = await loadImage(new URL("forest_floor.png", import.meta.url));

const firs = [0.3, 0.36, 0.42].map((hue) =>
  shape((pen) => {
    pen.rect(0, -17, 5, 10, "#4a3427");
    for (const y of [-13, -5, 3]) {
      const half = 12 - y / 3, colour = hsv(hue, 0.55, 0.5 + y / 90);
      pen.polygon([{ x: -half, y }, { x: half, y }, { x: 0, y: y + 19 }], colour);
    }
  })
);

export const forest = simulation(
  { title, description, width: 960, height: 540, background },
  (sim) => {
    const { camera, keys, random } = sim;
    const trees = sim.param("trees", 10_000, { min: 100, max: 2_000_000, step: 100 }).value;
    // The world has the shape of the screen, and about 200 trees to a screenful.
    const screens = Math.max(2, Math.sqrt(trees / 200));
    const world = { x: 0, y: 0, width: screens * sim.width, height: screens * sim.height };
    // The walker stops short of the edge, and so clear of the status bar.
    const reach = { x: world.width / 2 - 50, y: world.height / 2 - 50 };

    const player$ = sim.model({ x: 0, y: 0 }, (p, { dt }) => {
      const dx = keys.axis("ArrowLeft", "ArrowRight"), dy = keys.axis("ArrowDown", "ArrowUp");
      // Close up, the walker slows down, or the camera would be left behind.
      const speed = Math.min(300, 900 / camera.value.zoom);
      const stride = speed * dt / (Math.hypot(dx, dy) || 1);
      p.x = clamp(p.x + dx * stride, -reach.x, reach.x);
      p.y = clamp(p.y + dy * stride, -reach.y, reach.y);
    });

    camera.limit({ bounds: world, maxZoom: 6 });
    camera.follow(player$, { lag: 0.2 });
    const zoom$ = sim.model(1);
    sim.pointer.wheel$.subscribe((px) =>
      zoom$.next(clamp(zoom$.value * Math.pow(0.997, px), 1 / screens, 6))
    );
    let onMap = false;
    sim.ticks$.subscribe(() => {
      // Back from the map, the view jumps to the walker.
      const { x, y } = onMap ? player$.value : camera.value;
      onMap = keys.held("KeyM");
      if (onMap) camera.fit(world);
      else camera.next({ x, y, zoom: zoom$.value });
    });

    // From north to south, so that nearer trees cover further ones.
    const spots = Float32Array.from({ length: trees }, () => random.float(-0.5, 0.5) * world.width);
    sim.view((pen) => {
      spots.forEach((x, i) => pen.stamp(firs[i % 3], x, (0.5 - i / trees) * world.height));
    }, { still: true });
    const place$ = player$.pipe(rx.map(({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`));
    sim.view(place$, (pen, place) => {
      pen.rect(480, 524, 960, 32, "#000a");
      pen.text(`${trees} trees · at ${place}`, 12, 524, { align: "left" });
      pen.text("arrows: walk · wheel: zoom · M: map", 948, 524, { align: "right" });
    }, { space: "screen" });
    sim.view(player$, (pen, { x, y }) => {
      pen.glow(x, y, "70px", { fill: "#d7ff5e", blend: "lighter" });
      pen.circle(x, y, "6px", "#fbffd9");
    });
    return { player$, camera, world };
  },
);

if (import.meta.main) await run(forest);
