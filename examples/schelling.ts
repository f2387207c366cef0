import { run, simulation } from "../mod.ts";

const title = "Schelling";
const description = "A mild wish for like neighbours sorts a town into districts.";

export const schelling = simulation({
  title,
  description,
  width: 640,
  height: 640,
  rate: 4,
  background: "#f6f1e7",
}, (sim) => {
  const count = sim.param("agents", 1000, { min: 2, max: 40_000, step: 2 }).value;
  const size = sim.param("size", 40, { min: 10, max: 250, step: 1 }).value;
  const radius = sim.param("radius", 1, { min: 1, max: 5, step: 1 }).value;
  const needed = sim.param("alike", 3, { min: 0, max: 24, step: 1 });

  const town = sim.grid(size, size, { neighbours: { radius } });
  const groups = [0, 1].map((group) =>
    town.agents(Math.floor((count + group) / 2), () => ({ group }), { apart: true })
  );
  const people = [...groups[0].all, ...groups[1].all];

  // The share of people who had no need to move.
  const content$ = sim.model(0, () => {
    const enough = needed.value;
    let content = 0;
    for (const person of sim.random.shuffle(people)) {
      const alike = groups[person.group];
      if (alike.near(person) >= enough) content++;
      else alike.move(person, town.emptyCell() ?? person);
    }
    return content / count;
  });
  sim.measure("content", content$);

  sim.camera.fit(town.bounds);
  sim.view((pen) => {
    for (const { x, y, group } of people) pen.circle(x, y, 0.44, group ? "#e07a3f" : "#2a6f97");
  });
  return { groups };
});

if (import.meta.main) await run(schelling);
