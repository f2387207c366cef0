import { type Agent, hsv, run, shape, simulation } from "../mod.ts";

const title = "Flocking";
const description =
  "Each bird draws near its neighbours, keeps clear of them, and flies as they do.";

const dart = shape((pen) => pen.path("M1.2 0L-0.9 0.7L-0.4 0L-0.9 -0.7Z"));

export const flocking = simulation({
  title,
  description,
  width: 720,
  height: 720,
  rate: 30,
  background: "#0d1321",
}, (sim) => {
  const count = sim.param("birds", 200, { min: 1, max: 100_000, step: 1 }).value;
  const size = sim.param("size", 100, { min: 20, max: 3000 }).value;
  const sight = sim.param("sight", 5, { min: 0, max: 30 });

  const bounds = { x: 0, y: 0, width: size, height: size };
  const hatch = () => ({ vx: sim.random.float(-1, 1), vy: sim.random.float(-1, 1) });
  const birds = sim.agents(count, hatch, { bounds });

  const fly = (bird: Agent<{ vx: number; vy: number }>) => {
    const turn = { x: 0, y: 0 };
    const seen = birds.near(bird, sight.value, (other, dx, dy) => {
      const pull = 0.03 - 0.015 * +(dx * dx + dy * dy < 1);
      turn.x += pull * dx + 0.05 * other.vx;
      turn.y += pull * dy + 0.05 * other.vy;
    }) || 1;
    const vx = bird.vx + turn.x / seen, vy = bird.vy + turn.y / seen;
    const speed = Math.sqrt(vx * vx + vy * vy);
    bird.x += bird.vx = vx / speed;
    bird.y += bird.vy = vy / speed;
  };
  // A bird flies 1 in its turn, so it can only matter to those within sight and 1 more.
  sim.ticks$.subscribe(() => birds.step(fly, "random", { reach: sight.value + 1 }));

  // The length of the mean velocity: 1 when all fly the same way.
  const alignment$ = birds.select(() => {
    let x = 0, y = 0;
    for (const { vx, vy } of birds) x += vx, y += vy;
    return Math.hypot(x, y) / birds.size;
  });
  sim.measure("alignment", alignment$);

  sim.camera.fit(bounds);
  sim.view(birds, (pen) => {
    for (const { x, y, vx, vy } of birds) {
      const angle = Math.atan2(vy, vx);
      pen.stamp(dart, x, y, { angle, fill: hsv(angle / (2 * Math.PI), 0.55, 1) });
    }
  });
  return { birds };
});

if (import.meta.main) await run(flocking);
