import { UsageError } from "../../../errors/mistake.ts";
import { startRun } from "../../../instance.ts";
import type { Run } from "../../../run.ts";
import type { Simulation } from "../../../simulation.ts";
import type { Job } from "../plan/design.ts";
import type { Declarations } from "../plan/program.ts";
import { discard, quietly } from "./run.ts";

function declarationsOf({ params, series, charts, simulation }: Run): Declarations {
  const latest = [...series.latest];
  return {
    params: [...params.all.values()].map(({ name, fallback, range }) => ({
      name,
      fallback,
      range,
    })),
    measures: latest.map(([name]) => ({
      name,
      unit: series.units.get(name),
      ...series.summaryOf(name),
    })),
    timeUnit: simulation.options.timeUnit,
    plots: charts.overTime(),
    fields: [],
    texts: latest.filter(([, value]) => typeof value === "string").map(([name]) => name),
  };
}

/** Steps a run until its table has a row, which names the fields. */
function findFields(run: Run, name: string, ticks: number, found: Declarations): boolean {
  const table = run.tables.find(name);
  while (table.size === 0 && run.tick < ticks && !run.stopped) run.step();
  table.eachRow((_id, values) => {
    found.fields = table.fields!;
    found.texts = found.fields.filter((_, n) => typeof values[n] === "string");
  });
  return table.size > 0;
}

/** What a simulation declares. Jobs are tried in turn, since some may fail or have no agents. */
export async function describe(
  simulation: Simulation,
  jobs: Job[],
  ticks: number,
  table: string | undefined,
): Promise<Declarations> {
  let found: Declarations | undefined, failure: unknown;
  for (const job of jobs) {
    try {
      const run = quietly(() => startRun(simulation, { ...job, drawn: false, headless: true }));
      try {
        found ??= declarationsOf(run);
        if (table === undefined || quietly(() => findFields(run, table, ticks, found!))) break;
      } finally {
        await discard(run);
      }
    } catch (error) {
      if (error instanceof UsageError) throw error;
      failure ??= error;
    }
  }
  if (!found) throw failure;
  return found;
}
