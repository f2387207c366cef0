import { tQuantile } from "../../../deps/jstat.ts";
import type { Value } from "../../csv/cells.ts";

/** The 97.5% quantile of the standard normal distribution. */
export const Z = 1.959963984540054;

const quantiles = new Map<number, number>();

/** Student's t for a 95% interval. Past 1,000 degrees of freedom, a series in 1/n gives it. */
function tFor(degrees: number): number {
  if (degrees > 1000) return Z + (Z ** 3 + Z) / (4 * degrees);
  if (!quantiles.has(degrees)) quantiles.set(degrees, tQuantile(0.975, degrees));
  return quantiles.get(degrees)!;
}

/** Running statistics of one measure over several runs. True counts as 1, and false as 0. */
export class Tally {
  /** How many numbers and booleans there are. */
  n = 0;
  /** How often each other value came: text, NaN or an infinity. */
  others: Map<string, number> | undefined;
  #mean = 0;
  /** The sum of squared distances from the mean, kept by Welford's method. */
  #squares = 0;
  #booleans = 0;

  add(value: Value): this {
    if (value === undefined) return this;
    if (typeof value === "string" || !Number.isFinite(+value)) {
      this.others ??= new Map();
      this.others.set(`${value}`, (this.others.get(`${value}`) ?? 0) + 1);
      return this;
    }
    if (typeof value === "boolean") this.#booleans++;
    const distance = +value - this.#mean;
    this.#mean += distance / ++this.n;
    this.#squares += distance * (+value - this.#mean);
    return this;
  }

  get mean(): number {
    return this.n > 0 ? this.#mean : NaN;
  }

  /** The standard deviation of the sample. */
  get sd(): number {
    return this.n > 1 ? Math.sqrt(this.#squares / (this.n - 1)) : NaN;
  }

  /**
   * The 95% confidence interval of the mean: Student's, or for booleans Wilson's, which does not
   * shrink to nothing when all are the same.
   */
  get interval(): [number, number] {
    const { n, mean } = this;
    if (n < 2) return [NaN, NaN];
    if (this.#booleans < n) {
      const half = tFor(n - 1) * this.sd / Math.sqrt(n);
      return [mean - half, mean + half];
    }
    const trues = Math.round(mean * n), middle = (trues + Z * Z / 2) / (n + Z * Z);
    const half = Z * Math.sqrt(trues * (n - trues) / n + Z * Z / 4) / (n + Z * Z);
    return [trues === 0 ? 0 : middle - half, trues === n ? 1 : middle + half];
  }
}
