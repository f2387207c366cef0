import { checkDeclaration, checkFunction, unknown, wrong } from "../errors/checks.ts";
import { Origin, show, UsageError } from "../errors/mistake.ts";
import { BasePopulation } from "../model/agents/population.ts";
import { isScalar, type Scalar } from "../input/params.ts";
import { Reader } from "../model/reader.ts";
import type { World } from "../model/world.ts";

/** One agent's row of a table. Undefined leaves a cell blank. */
export type TableRow = Record<string, Scalar | undefined>;

const CALL = "sim.table";

/** What a table needs of a population. `contents` is the same array until agents come or go. */
interface Listed extends Iterable<object> {
  contents(): readonly object[];
}

/** A row for each agent of a population. It costs nothing until its rows are asked for. */
export class Table {
  /** The names of its columns, which are those of the first row unless they are set. */
  fields: string[] | undefined;
  readonly #ids = new WeakMap<object, number>();
  readonly #reader: Reader;
  readonly #origin = new Origin();
  #numbered: readonly object[] | undefined;
  #lastId = 0;

  constructor(
    private readonly world: World,
    private readonly name: string,
    private readonly population: Listed,
    private readonly rowOf: (agent: never) => TableRow,
  ) {
    this.#reader = new Reader(world, "a table's function");
  }

  get size(): number {
    return this.population.contents().length;
  }

  /** Gives ids to new agents. Call it after every tick, so that no id depends on when rows are taken. */
  assignIds(): void {
    const agents = this.population.contents();
    if (agents === this.#numbered) return;
    this.#numbered = agents;
    for (const agent of agents) if (!this.#ids.has(agent)) this.#ids.set(agent, ++this.#lastId);
  }

  /** Visits each agent's id and values, in the order that the agents were added. */
  eachRow(visit: (id: number, values: (Scalar | undefined)[]) => void): void {
    this.assignIds();
    const agents = this.#numbered!;
    // What `visit` does, such as writing a file, is not part of the run.
    const rows = this.#reader.callWatched(
      this.world.clock.count,
      this.#origin,
      CALL,
      () => Array.from(this.population, (agent) => this.#valuesOf(this.rowOf(agent as never))),
    );
    rows.forEach((values, n) => visit(this.#ids.get(agents[n])!, values));
  }

  #valuesOf(row: TableRow): (Scalar | undefined)[] {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      this.#refuse(`must be an object, as from (agent) => ({ x: agent.x }), not ${show(row)}.`);
    }
    const fields = this.fields ??= Object.keys(row);
    for (const field in row) {
      if (fields.includes(field)) continue;
      this.#refuse(`has ${show(field)}, which the first row lacks. Give every row the same names.`);
    }
    return fields.map((field) => {
      const value = row[field] ?? undefined;
      if (value === undefined || isScalar(value)) return value;
      this.#refuse(`needs a number, boolean or text as ${show(field)}, not ${show(value)}.`);
    });
  }

  #refuse(problem: string): void {
    throw this.#origin.error(CALL, `a row of ${show(this.name)} ${problem}`);
  }
}

/** The tables of one run. */
export class Tables {
  readonly all: Map<string, Table> = new Map();

  constructor(private readonly world: World) {}

  declare(name: string, population: unknown, rowOf: (agent: never) => TableRow): void {
    checkDeclaration(CALL, name, this.all, this.world.clock.count === 0);
    if (!(population instanceof BasePopulation)) {
      throw wrong(CALL, "the second argument", "a population, as from sim.agents", population);
    }
    checkFunction(CALL, "the third argument", rowOf);
    this.all.set(name, new Table(this.world, name, population, rowOf));
  }

  find(name: string): Table {
    const table = this.all.get(name);
    if (table) return table;
    throw new UsageError(`Cannot write ${unknown("table", name, [...this.all.keys()])}`);
  }
}
