// Which values a fit tries. They depend only on the seed and on the scores of earlier rounds.

import { clamp } from "../../../math/geometry.ts";
import { SeededRandom } from "../../../math/random.ts";
import { Evolution, GENERATION } from "./evolution.ts";
import { latinHypercube, type ParamRange } from "./values.ts";

/** The most tries, unless `--sample` gives another number. */
export const MOST_TRIES = 1000;

/** The standard deviation of the second round, as a share of each range. */
const FIRST_STEP = 0.2;

/** The search has settled when the better half of a round lies within this share of each range. */
const TOLERANCE = 1e-4;

/** A whole number keeps this standard deviation, so that its neighbours are still tried. */
const LEAST_SPREAD = 0.3;

/** Points up to this share of a range beyond an end give that end, so that it is tried exactly. */
const MARGIN = 0.02;

/** Maps a range to the coordinates of the search, in which it reaches from 0 to 1. */
class Axis {
  readonly low: number;
  readonly high: number;
  readonly whole: boolean;
  /** Each whole number has an interval of its own, so a range of them is wider by one. */
  readonly width: number;

  constructor({ from, to, whole }: ParamRange) {
    this.low = Math.min(from, to);
    this.high = Math.max(from, to);
    this.whole = whole;
    this.width = this.high - this.low + (whole ? 1 : 0);
  }

  placeOf(value: number): number {
    return (value + (this.whole ? 0.5 : 0) - this.low) / this.width;
  }

  /** A place beyond the margins is mirrored back. Values are rounded to a millionth of the range. */
  valueAt(place: number): number {
    const span = 1 + 2 * MARGIN, turns = (place + MARGIN) / (2 * span);
    const mirrored = 2 * span * Math.abs(turns - Math.round(turns)) - MARGIN;
    const value = this.low + mirrored * this.width;
    const places = clamp(6 - Math.floor(Math.log10(this.width)), 0, 100);
    return clamp(this.whole ? Math.floor(value) : +value.toFixed(places), this.low, this.high) + 0;
  }
}

/**
 * Searches ranges for the least mean of a measure, in rounds whose tries can run side by side. The first round
 * is a Latin hypercube. The others are generations of CMA-ES, which starts from the best of those.
 */
export class Search {
  /** The values of every try so far. No two are the same. */
  readonly tries: number[][] = [];
  /** The index of the try with the least score, once a round has been scored. */
  best = 0;
  /** The least and the greatest value of each parameter in the better half of the last round. */
  spans: [number, number][] = [];
  /** Whether the search ended because it had narrowed down, and not for lack of tries. */
  settled = false;
  readonly axes: Axis[];
  readonly #indexes = new Map<string, number>();
  readonly #random: SeededRandom;
  #evolution: Evolution | undefined;
  /** The try of each point of the present round. Those past the most tries are left out. */
  #round: number[] = [];

  constructor(
    readonly measure: string,
    readonly ranges: ParamRange[],
    readonly most: number,
    private readonly seed: number,
  ) {
    this.axes = ranges.map((range) => new Axis(range));
    this.#random = new SeededRandom(seed);
    this.#begin(latinHypercube(ranges, GENERATION * ranges.length, seed));
  }

  /** The same search, as it was before any score. */
  restarted(): Search {
    return new Search(this.measure, this.ranges, this.most, this.seed);
  }

  /** Takes the scores of the tries, and adds a round. Returns false if the search has ended. */
  advance(scoreOf: (index: number) => number): boolean {
    const round = this.#round, scores = round.map(scoreOf), { axes, tries } = this;
    // Infinity minus Infinity is NaN.
    const ranking = round.map((_, n) => n).sort((a, b) => scores[a] - scores[b] || 0);
    if (scores[ranking[0]] < scoreOf(this.best)) this.best = round[ranking[0]];
    // With no score at all, there is no way to go.
    if (scoreOf(this.best) === Infinity) return false;
    // The last round may have been cut short, so it does not show how far the search has come.
    if (tries.length === this.most) return false;
    const better = ranking.slice(0, GENERATION / 2).map((n) => tries[round[n]]);
    this.spans = axes.map((_, n) => {
      const values = better.map((values) => values[n]);
      return [Math.min(...values), Math.max(...values)];
    });
    this.settled = this.spans.every(([low, high], n) =>
      high - low <= (axes[n].whole ? 0 : TOLERANCE * axes[n].width)
    );
    if (this.settled) return false;

    this.#evolution?.update(ranking);
    this.#evolution ??= new Evolution(
      axes.map((axis, n) => axis.placeOf(tries[this.best][n])),
      FIRST_STEP,
      axes.map(({ whole, width }) => whole ? LEAST_SPREAD / width : 0),
      this.#random,
    );
    const before = tries.length;
    this.#begin(this.#evolution.draw().map((point) => point.map((at, n) => axes[n].valueAt(at))));
    // With whole numbers, a round can consist of tries that were made before.
    this.settled = tries.length === before;
    return !this.settled;
  }

  #begin(round: number[][]): void {
    this.#round = round.flatMap((values) => {
      const key = values.join();
      if (!this.#indexes.has(key) && this.tries.length < this.most) {
        this.#indexes.set(key, this.tries.push(values) - 1);
      }
      return this.#indexes.get(key) ?? [];
    });
  }
}
