// An epidemic in a town, to be fitted to daily counts of the ill. The counts are synthetic: they
// come from another simulation, with a contagion of 0.6 and an illness of 4 days, plus 10% of noise.
// Try: --fit error --sweep contagion=0.2:1.5 --sweep illness=1:10 --repeats 10 --out fit.svg
import { readTable, run, simulation } from "../../mod.ts";
import text from "./outbreak.csv" with { type: "text" };

const PEOPLE = 5000, FIRST_CASES = 25;
const counts = readTable<{ day: number; ill: number }>(text);

export const outbreak = simulation(
  { title: "Outbreak", timeUnit: "day", rate: 20, seconds: 40, background: "white" },
  (sim) => {
    const { random } = sim;
    const contagion = sim.param("contagion", 1, { min: 0, max: 5, unit: "per day" });
    const illness = sim.param("illness", 2, { min: 0.5, max: 20, unit: "days" });
    const vaccinated = sim.param("vaccinated", 0, { min: 0, max: 1 }).value;

    const susceptible = Math.round((1 - vaccinated) * (PEOPLE - FIRST_CASES));
    const town$ = sim.model({ susceptible, ill: FIRST_CASES }, ({ susceptible, ill }, { dt }) => {
      const infected = random.binomial(susceptible, contagion.value * ill / PEOPLE * dt);
      const recovered = random.binomial(ill, dt / illness.value);
      return { susceptible: susceptible - infected, ill: ill + infected - recovered };
    });
    sim.measure("ill", () => town$.value.ill, { summary: "max", unit: "people" });

    // The noise of a count grows with its size, so compare logarithms.
    const error = sim.tally("error");
    for (const { day, ill } of counts) {
      sim.after(day, () => {
        const miss = Math.log1p(town$.value.ill) - Math.log1p(ill);
        error.add(miss * miss);
      });
    }

    const data = counts.map(({ day, ill }) => ({ x: day, y: ill }));
    const chart = sim.plot("Model and synthetic counts", { y: "ill", data });
    sim.view((pen) => pen.plot(chart, { x: 0, y: 0, width: 720, height: 520 }, "black"));
  },
);

if (import.meta.main) await run(outbreak);
