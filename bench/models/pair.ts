import type { Sim } from "../../mod.ts";

/** A tick of a model, and a statistic that both sides must agree on. */
interface Running {
  tick(): void;
  result(): number;
}

/** One model, written on the public API and as a plain loop by the same method. */
export interface Pair {
  /** Two sizes, of which the second has about ten times the agents or cells. */
  sizes: [number, number];
  ticks: number;
  /** How many agents or cells a size has. The default is the size itself. */
  units?(size: number): number;
  /** Whether the plain loop does so much less that only the growth of our cost is held to a floor. */
  onlyLinear?: boolean;
  /** By what share the two results may differ. */
  tolerance: number;
  ours(sim: Sim, size: number): Partial<Running> & Pick<Running, "result">;
  plain(size: number): Running;
}

let state = 1;

/** The plain loops' random numbers: a 32-bit xorshift, about the quickest that there is. */
export function random(): number {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 4294967296;
}

export const below = (n: number): number => Math.floor(random() * n);

export function shuffle<T>(list: T[]): T[] {
  for (let i = list.length - 1; i > 0; i--) {
    const j = below(i + 1), item = list[i];
    list[i] = list[j];
    list[j] = item;
  }
  return list;
}

export function mean<T>(items: Iterable<T>, of: (item: T) => number): number {
  let sum = 0, count = 0;
  for (const item of items) {
    sum += of(item);
    count++;
  }
  return sum / count;
}

export const square = (size: number): number => size * size;
