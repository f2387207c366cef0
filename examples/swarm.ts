import { hsv, run, simulation } from "../mod.ts";

const title = "Swarm";
const description = "A galaxy that circles the pointer. Hold the button to scatter it.";

const colours = Array.from({ length: 32 }, (_, i) => hsv(0.09 - i / 58, 0.75, 0.42));

export const swarm = simulation(
  { title, description, width: 1280, height: 720, background: "#04030c" },
  (sim) => {
    const length = sim.param("particles", 100_000, { min: 1000, max: 500_000, step: 1000 }).value;
    const [x, y, vx, vy] = [0, 0, 0, 0].map(() => new Float32Array(length));
    const SPEED = 150, RIM = 600;
    for (let i = 0; i < length; i++) {
      const radius = 8 + 400 * Math.pow(i / length, 0.8);
      const angle = i % 3 * 2.094 - radius / 150 + sim.random.normal(0, 0.28);
      x[i] = radius * Math.cos(angle);
      y[i] = radius * Math.sin(angle);
      vx[i] = -SPEED * Math.sin(angle);
      vy[i] = SPEED * Math.cos(angle);
    }

    const stars$ = sim.model({ x, y, vx, vy }, ({ x, y, vx, vy }, { dt, time }) => {
      // The centre sways a little, which keeps ripples running through the disc.
      const centreX = sim.pointer.world.x + 14 * Math.sin(1.3 * time);
      const centreY = sim.pointer.world.y + 14 * Math.sin(0.9 * time);
      const gravity = SPEED * SPEED * (sim.pointer.held() ? -2 : 1);
      for (let i = 0; i < length; i++) {
        const dx = centreX - x[i], dy = centreY - y[i], squared = dx * dx + dy * dy;
        // Beyond the rim, a spring pulls each star back, and a strong brake calms it.
        const beyond = squared > RIM * RIM;
        const pull = gravity / (squared + 400) + (beyond ? 1 : 0);
        const haste = (vx[i] * vx[i] + vy[i] * vy[i]) / (SPEED * SPEED) - 1;
        const brake = 1 - Math.min(1, (beyond ? 1 : 0.05) * haste * dt);
        vx[i] = brake * vx[i] + pull * dx * dt;
        vy[i] = brake * vy[i] + pull * dy * dt;
        x[i] += vx[i] * dt;
        y[i] += vy[i] * dt;
      }
    });

    const fill = Array.from({ length }, (_, i) => colours[Math.floor(32 * i / length)]);
    sim.view(stars$, (pen, { x, y }) => pen.scatter(x, y, 0.9, { fill, blend: "lighter" }));
    return { stars$ };
  },
);

if (import.meta.main) await run(swarm);
