import type { Run } from "../../run.ts";
import type { Table } from "../../measure/tables.ts";
import { lineOf, uniqueNames, type Value } from "./cells.ts";

/** Which rows to take from a run. */
export interface Sampling {
  /** Ticks from one sample to the next. It may have a fraction. */
  every?: number;
  /** The name of a table, whose rows take the place of the measures. */
  table?: string;
}

/**
 * Takes samples of a run that is at tick 0: at tick 0, every so many ticks, and at its last tick.
 * By default that is every tick of the measures, and only the last of a table. Each row begins with
 * the tick and the time, and in a table the agent's id.
 */
export class Sampler {
  readonly #table: Table | undefined;
  /** The latest row of measures is held back, since ending the run can still change it. */
  #heldRow: Value[] | undefined;
  #takenAt = -1;

  /** `names` fixes the measures or fields to sample, so that all runs of a sweep have the same. */
  constructor(
    private readonly run: Run,
    { table, every = table === undefined ? 1 : undefined }: Sampling,
    private readonly emit: (row: Value[]) => void,
    private readonly names?: string[],
  ) {
    this.#table = table === undefined ? undefined : run.tables.find(table);
    if (this.#table) this.#table.fields = names;
    else this.names ??= [...run.series.latest.keys()];
    let taken = 0;
    const takeIfDue = (): void => {
      this.#table?.assignIds();
      if (every === undefined || run.tick < Math.floor(taken * every + 1e-6)) return;
      taken++;
      this.#take();
    };
    takeIfDue();
    run.afterTick.add(takeIfDue);
  }

  /** Ends the run, so that measures such as `rx.max()` have their values, and gives the last rows. */
  finish(): void {
    const { run } = this, taken = this.#takenAt === run.tick;
    if (this.#table && !taken) this.#take();
    run.dispose();
    if (this.#table) return;
    if (taken) this.#heldRow = undefined;
    this.#take();
    this.flush();
  }

  /** Emits the row that is held back. A run that has failed needs this in place of `finish`. */
  flush(): void {
    if (this.#heldRow) this.emit(this.#heldRow);
    this.#heldRow = undefined;
  }

  #take(): void {
    const { tick, simulation, series: { latest } } = this.run;
    const time = tick / simulation.options.rate;
    this.#takenAt = tick;
    if (this.#table) {
      return this.#table.eachRow((id, values) => this.emit([tick, time, id, ...values]));
    }
    this.flush();
    this.#heldRow = [tick, time];
    for (const name of this.names!) this.#heldRow.push(latest.get(name));
  }
}

/** Writes a run as CSV. The function that it returns ends the run, and writes the last rows. */
export function tabulate(
  run: Run,
  write: (line: string) => void,
  sampling: Sampling = {},
): () => void {
  const table = sampling.table === undefined ? undefined : run.tables.find(sampling.table);
  let hasHeader = false;
  // A table's columns are known only once it has a row.
  const writeHeader = (): void => {
    const own = table ? ["tick", "time", "id"] : ["tick", "time"];
    const names = table ? table.fields ?? [] : [...run.series.latest.keys()];
    write(lineOf([...own, ...uniqueNames(names, own)]));
    hasHeader = true;
  };
  const sampler = new Sampler(run, sampling, (row) => {
    if (!hasHeader) writeHeader();
    write(lineOf(row));
  });
  return () => {
    sampler.finish();
    if (!hasHeader) writeHeader();
  };
}
