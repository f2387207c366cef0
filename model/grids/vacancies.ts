import type { SeededRandom } from "../../math/random.ts";
import { noteRead, type Source } from "../../scheduler/reads.ts";

/** How many random cells `peek` tries before it looks at them all. */
const GUESSES = 100;

/** The cells of a grid that have no agent of any population on them. */
export class Vacancies {
  readonly #populations: Source[] = [];
  /** For each population, how many of its agents are on each cell. */
  readonly #counts: Int32Array[] = [];
  /** The empty cells, in no order. The list is built on the first `pick`. */
  #empty: Int32Array | undefined;
  #size = 0;
  /** For an empty cell, its index in `#empty`. For any other, minus the number of agents on it. */
  #states: Int32Array = new Int32Array(0);

  /** With `oneEach`, an agent may only go to an empty cell. */
  constructor(private readonly cells: number, readonly oneEach: boolean) {}

  /** Registers a new population, whose `counts` are all 0 so far. */
  include(population: Source, counts: Int32Array): void {
    this.#populations.push(population);
    this.#counts.push(counts);
  }

  isEmpty(cell: number): boolean {
    const counts = this.#counts;
    for (let n = 0; n < counts.length; n++) {
      noteRead(this.#populations[n]);
      if (counts[n][cell] !== 0) return false;
    }
    return true;
  }

  /** A random empty cell, or else -1. */
  pick(random: SeededRandom): number {
    const empty = this.#empty ?? this.#listAll();
    return this.#size === 0 ? -1 : empty[random.below(this.#size)];
  }

  /** `pick` for readers. It never builds the list, whose order depends on when it was built. */
  peek(random: SeededRandom): number {
    for (let tries = 0; tries < GUESSES; tries++) {
      const cell = random.below(this.cells);
      if (this.isEmpty(cell)) return cell;
    }
    const empty: number[] = [];
    for (let cell = 0; cell < this.cells; cell++) if (this.isEmpty(cell)) empty.push(cell);
    return empty.length === 0 ? -1 : empty[random.below(empty.length)];
  }

  enter(cell: number): void {
    const empty = this.#empty, states = this.#states;
    if (empty === undefined) return;
    const state = states[cell];
    if (state >= 0) this.#list(empty[--this.#size], state);
    states[cell] = Math.min(state, 0) - 1;
  }

  leave(cell: number): void {
    if (this.#empty !== undefined && ++this.#states[cell] === 0) this.#list(cell, this.#size++);
  }

  #list(cell: number, place: number): void {
    this.#empty![place] = cell;
    this.#states[cell] = place;
  }

  #listAll(): Int32Array {
    const states = this.#states = new Int32Array(this.cells);
    this.#empty = new Int32Array(this.cells);
    for (let cell = 0; cell < states.length; cell++) {
      for (const counts of this.#counts) states[cell] -= counts[cell];
      if (states[cell] === 0) this.#list(cell, this.#size++);
    }
    return this.#empty;
  }
}
