import { bounce, run, simulation } from "../mod.ts";

const title = "Bounce";
const description = "A blue ball that bounces off four walls.";

export const bouncing = simulation(
  { title, description, width: 450, height: 450, background: "pink" },
  (sim) => {
    // 300 pixels a second is 5 a tick.
    const ball$ = sim.model({ x: 65, y: 0, vx: 300, vy: 300, radius: 10 }, (ball, { dt }) => {
      bounce(ball, dt, { inside: sim.bounds });
    });
    sim.view(ball$, (pen, { x, y, radius }) => pen.circle(x, y, radius, "blue"));
    return { ball$ };
  },
);

if (import.meta.main) await run(bouncing);
