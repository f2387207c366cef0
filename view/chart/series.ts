// The history of a chart's line, in bounded memory.

/** The most points that a series holds. A phase path holds four times as many. */
export const MOST_POINTS = 1024;

/**
 * Values over time. Each bucket of ticks keeps its lowest and its highest value, so a spike is
 * never lost. When the series is full, buckets merge in pairs. The last point is the latest.
 */
export class Series {
  readonly x: number[] = [];
  readonly y: number[] = [];
  /** Ticks in a bucket. */
  #bucketSize = 1;
  /** How many values are in the last bucket. */
  #lastBucketCount = 1;

  add(time: number, value: number): void {
    const { x, y } = this;
    // The last point is in no bucket. Drop it, to be replaced by the new value.
    x.length = y.length = Math.max(0, x.length - 1);
    if (this.#lastBucketCount === this.#bucketSize) {
      if (x.length + 2 >= MOST_POINTS) this.#halve();
      x.push(time, time);
      y.push(value, value);
      this.#lastBucketCount = 1;
    } else {
      this.#lastBucketCount++;
      const from = x.push(time) - 3;
      y.push(value);
      this.#keepExtremes(from, from + 3, from);
      x.length = y.length = from + 2;
    }
    x.push(time);
    y.push(value);
  }

  #halve(): void {
    const { x, y } = this;
    let kept = 0;
    for (let from = 0; from < x.length; from += 4, kept += 2) {
      this.#keepExtremes(from, Math.min(from + 4, x.length), kept);
    }
    x.length = y.length = kept;
    this.#bucketSize *= 2;
  }

  /** Moves the lowest and highest of the points from `from` up to `to`, in order, to `at`. */
  #keepExtremes(from: number, to: number, at: number): void {
    const { x, y } = this;
    let low = from, high = to - 1;
    for (let i = from; i < to; i++) {
      if (!Number.isFinite(y[i])) continue;
      if (y[i] < y[low] || !Number.isFinite(y[low])) low = i;
      if (y[i] > y[high] || !Number.isFinite(y[high])) high = i;
    }
    const first = Math.min(low, high), second = Math.max(low, high);
    [x[at], x[at + 1], y[at], y[at + 1]] = [x[first], x[second], y[first], y[second]];
  }
}

/**
 * One value against another. Thinning would cut the corners off a path that goes round many times,
 * so every point is kept, and the oldest is dropped when the path is full.
 */
export class PhasePath {
  readonly x: number[] = [];
  readonly y: number[] = [];

  add(across: number, value: number): void {
    const { x, y } = this;
    if (Object.is(x.at(-1), across) && Object.is(y.at(-1), value)) return;
    if (x.length === 4 * MOST_POINTS) {
      x.shift();
      y.shift();
    }
    x.push(across);
    y.push(value);
  }
}
