/** The most points that a series holds. */
export const MOST_POINTS = 1024;

/**
 * Values over time, in bounded memory. Each stretch of ticks keeps its lowest and its highest
 * value, so a spike is never lost. When it is full, stretches become twice as long.
 */
export class Series {
  times: number[] = [];
  values: (number | null)[] = [];
  #stretch = 1;
  /** How many values the last stretch has taken. */
  #taken = 1;

  add(time: number, given: number): void {
    const value = Number.isFinite(given) ? given : null;
    if (this.#taken === this.#stretch) {
      if (this.times.length === MOST_POINTS) this.#halve();
      this.times.push(time, time);
      this.values.push(value, value);
      this.#taken = 1;
      return;
    }
    this.#taken++;
    this.times.push(time);
    this.values.push(value);
    const from = this.times.length - 3;
    this.#keepExtremes(from, from + 3, from);
    this.times.length = this.values.length = from + 2;
  }

  #halve(): void {
    for (let from = 0; from < MOST_POINTS; from += 4) this.#keepExtremes(from, from + 4, from / 2);
    this.times.length = this.values.length = MOST_POINTS / 2;
    this.#stretch *= 2;
  }

  /** Moves the lowest and highest of the points from `from` up to `to`, in order, to `at`. */
  #keepExtremes(from: number, to: number, at: number): void {
    const { times, values } = this;
    let low = from, high = to - 1;
    for (let i = from; i < to; i++) {
      if ((values[i] ?? Infinity) < (values[low] ?? Infinity)) low = i;
      if ((values[i] ?? -Infinity) > (values[high] ?? -Infinity)) high = i;
    }
    const first = Math.min(low, high), second = Math.max(low, high);
    [times[at], times[at + 1], values[at], values[at + 1]] = [
      times[first],
      times[second],
      values[first],
      values[second],
    ];
  }
}
