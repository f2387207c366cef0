import { hsv, run, simulation } from "../mod.ts";

const title = "Firefly";
const description = "A green light that rests, and flashes every five seconds.";

/** Brightness over one five-second cycle: a long rest, then a flash that peaks at 4.5 s. */
export const glow = (t: number) => 0.1 + 0.9 * Math.max(0, 1 - Math.abs(t - 4.5) * 2);

export const firefly = simulation(
  { title, description, width: 1000, height: 1000, rate: 30, background: "black" },
  (sim) => {
    const brightness$ = sim.model(0.1, (_, { time }) => glow(time % 5));
    sim.view(brightness$, (pen, v) => pen.circle(0, 0, 200, hsv(0.22, 1, v)));
    return { brightness$ };
  },
);

if (import.meta.main) await run(firefly);
