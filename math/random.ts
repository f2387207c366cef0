import { randomBinomial, randomGamma, randomLogNormal, randomPoisson } from "../deps/d3_random.ts";
import { uniformFloat64, xoroshiro128plus } from "../deps/pure_rand.ts";
import { finite, notNegative, positive, probability, whole, wrong } from "../errors/checks.ts";
import { count, mistake, show } from "../errors/mistake.ts";
import { currentReading, isFreeToChange, type Reading } from "../scheduler/reads.ts";
import { scramble } from "./seeds.ts";

/** Random numbers that depend only on the run's seed. */
export interface Random {
  /** From 0 to 1, from 0 to the one argument, or from `min` to `max`; never the upper end. */
  float(min?: number, max?: number): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** True with probability `p`. */
  chance(p: number): boolean;
  /** From the bell curve, by default with mean 0 and standard deviation 1. */
  normal(mean?: number, sd?: number): number;
  /** The wait for something that happens `rate` times a second. At a rate of 0, it is `Infinity`. */
  exponential(rate: number): number;
  /** A number above 0 whose logarithm is normal, with mean `mu` and standard deviation `sigma`. */
  logNormal(mu?: number, sigma?: number): number;
  /** The wait for `shape` stages in turn, each `scale` long on average. The default scale is 1. */
  gamma(shape: number, scale?: number): number;
  /** From `min` to `max`, most likely near `mode`. */
  triangular(min: number, mode: number, max: number): number;
  /** How many times something happens, if on average it happens `mean` times. */
  poisson(mean: number): number;
  /** How many of `n` tries succeed, if each does with probability `p`. */
  binomial(n: number, p: number): number;
  /** One item of a list, a set or a population. With `weights`, each is as likely as its weight. */
  pick<T>(list: ArrayLike<T> | Iterable<T>, weights?: ArrayLike<number>): T;
  /** So many different items of a list, in random order. */
  sample<T>(list: ArrayLike<T> | Iterable<T>, n: number): T[];
  /** A copy of a list in random order. */
  shuffle<T>(list: Iterable<T>): T[];
}

type Bits = ReturnType<typeof xoroshiro128plus>;

function bitsFrom(seed: number): Bits {
  const bits = xoroshiro128plus(scramble(seed));
  // The seed fills only half of the generator's state, and a jump spreads it over all.
  bits.jump();
  return bits;
}

/** The generator behind `sim.random`. A reader gets numbers of its own, which leave the run's alone. */
export class SeededRandom implements Random {
  readonly #seed: number;
  readonly #bits: Bits;
  #reader: { reading: Reading; random: SeededRandom } | undefined;
  #aside: SeededRandom | undefined;

  /** `onOutsideDraw` is called when code from outside any run uses up one of its numbers. */
  constructor(seed: number, private readonly onOutsideDraw?: () => void) {
    this.#seed = seed;
    this.#bits = bitsFrom(seed);
  }

  /** The generator's state, for a checksum. */
  get position(): readonly number[] {
    return this.#bits.getState();
  }

  /** The generator for a query from a reader or from outside, which leaves the run's numbers alone. */
  get aside(): SeededRandom {
    const reading = currentReading();
    if (reading) return this.#forReader(reading);
    return this.#aside ??= new SeededRandom(scramble(~this.#seed));
  }

  float(min?: number, max?: number): number {
    const call = "sim.random.float", unit = uniformFloat64(this.#forCaller().#bits);
    if (min === undefined && max === undefined) return unit;
    if (max === undefined) return unit * finite(call, "max", min);
    return finite(call, "min", min) + unit * (finite(call, "max", max) - min!);
  }

  int(min: number, max: number): number {
    if (!(Number.isInteger(min) && Number.isInteger(max) && min <= max)) refuseRange(min, max);
    return min + Math.floor(uniformFloat64(this.#forCaller().#bits) * (max - min + 1));
  }

  chance(p: number): boolean {
    if (typeof p !== "number" || p !== p) throw wrong("sim.random.chance", "p", "a number", p);
    // 32 random bits decide, unless they equal the first 32 bits of p. Only then are more drawn.
    const bits = this.#forCaller().#bits, margin = p * 2 ** 32 - (bits.next() >>> 0);
    return margin > 0 && (margin >= 1 || uniformFloat64(bits) < margin);
  }

  normal(mean = 0, sd = 1): number {
    const call = "sim.random.normal";
    const length = Math.sqrt(-2 * Math.log(1 - this.float()));
    const standard = length * Math.cos(2 * Math.PI * this.float());
    return finite(call, "mean", mean) + notNegative(call, "sd", sd) * standard;
  }

  exponential(rate: number): number {
    const wait = -Math.log1p(-this.float());
    return notNegative("sim.random.exponential", "rate", rate) === 0 ? Infinity : wait / rate;
  }

  logNormal(mu = 0, sigma = 1): number {
    const call = "sim.random.logNormal", source = randomLogNormal.source(() => this.float());
    return source(finite(call, "mu", mu), notNegative(call, "sigma", sigma))();
  }

  gamma(shape: number, scale = 1): number {
    const call = "sim.random.gamma", source = randomGamma.source(() => this.float());
    return source(positive(call, "shape", shape), notNegative(call, "scale", scale))();
  }

  triangular(min: number, mode: number, max: number): number {
    const call = "sim.random.triangular(min, mode, max)";
    const rise = finite(call, "mode", mode) - finite(call, "min", min);
    const fall = finite(call, "max", max) - mode;
    if (rise < 0 || fall < 0) throw wrong(call, "mode", `from ${min} to ${max}`, mode);
    const width = rise + fall, below = this.float() * width;
    return below < rise ? min + Math.sqrt(below * rise) : max - Math.sqrt((width - below) * fall);
  }

  poisson(mean: number): number {
    notNegative("sim.random.poisson", "mean", mean);
    return randomPoisson.source(() => this.float())(mean)();
  }

  binomial(n: number, p: number): number {
    const call = "sim.random.binomial";
    return randomBinomial.source(() => this.float())(
      whole(call, "n", n),
      probability(call, "p", p),
    )();
  }

  sample<T>(list: ArrayLike<T> | Iterable<T>, n: number): T[] {
    const call = "sim.random.sample", items = indexed(call, list);
    whole(call, "n, which is at most the length of the list,", n, 0, items.length);
    // The first n swaps of a Fisher-Yates shuffle, with only the changed indexes stored.
    const moved = new Map<number, number>();
    return Array.from({ length: n }, (_, i) => {
      const j = i + this.#forCaller().below(items.length - i), picked = moved.get(j) ?? j;
      moved.set(j, moved.get(i) ?? i);
      return items[picked];
    });
  }

  pick<T>(list: ArrayLike<T> | Iterable<T>, weights?: ArrayLike<number>): T {
    if (isPopulation(list) && weights === undefined && list.size > 0) return list.pick();
    const call = "sim.random.pick", items = indexed(call, list);
    if (items.length === 0) throw mistake(call, "the list is empty. Check its length first.");
    if (weights === undefined) {
      return items[Math.floor(uniformFloat64(this.#forCaller().#bits) * items.length)];
    }
    let left = totalWeight(call, weights, items.length) * this.float(), picked = 0;
    // Any remainder from rounding goes to the last item that has a weight.
    for (let i = 0; i < items.length && left >= 0; i++) {
      if (weights[i] > 0) picked = i;
      left -= weights[i];
    }
    return items[picked];
  }

  shuffle<T>(list: Iterable<T>): T[] {
    const items = listOf<T>("sim.random.shuffle", list), random = this.#forCaller();
    for (let i = items.length - 1; i > 0; i--) {
      const j = random.below(i + 1), item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }

  /** A whole number under `n`, for the toolkit's own loops. It checks neither `n` nor whether a reader calls. */
  below(n: number): number {
    return (this.#bits.next() >>> 0) * n / 2 ** 32 | 0;
  }

  #forCaller(): SeededRandom {
    return isFreeToChange() ? this : this.#forReaderOrOutside();
  }

  #forReaderOrOutside(): SeededRandom {
    const reading = currentReading();
    if (reading !== undefined) return this.#forReader(reading);
    this.onOutsideDraw?.();
    return this;
  }

  #forReader(reading: Reading): SeededRandom {
    if (this.#reader?.reading !== reading) {
      const seed = reading.key.reduce((seed, part) => scramble(seed + 1) + part, this.#seed);
      this.#reader = { reading, random: new SeededRandom(seed) };
    }
    return this.#reader.random;
  }
}

function refuseRange(min: number, max: number): void {
  if (!Number.isInteger(min)) throw wrong("sim.random.int", "min", "a whole number", min);
  whole("sim.random.int", "max", max, min);
}

function isPopulation<T>(
  list: ArrayLike<T> | Iterable<T>,
): list is Iterable<T> & { size: number; pick(): T } {
  return (list as { kind?: string })?.kind === "population";
}

function indexed<T>(call: string, items: ArrayLike<T> | Iterable<T>): ArrayLike<T> {
  if ((items as ArrayLike<T>)?.length !== undefined) return items as ArrayLike<T>;
  return isPopulation(items) ? (items as unknown as { all: T[] }).all : listOf(call, items);
}

function listOf<T>(call: string, items: ArrayLike<T> | Iterable<T>): T[] {
  if (Symbol.iterator in Object(items)) return [...items as Iterable<T>];
  throw wrong(call, "the list", "an array, a set or a population", items);
}

function totalWeight(call: string, weights: ArrayLike<number>, length: number): number {
  if (typeof weights !== "object" || weights?.length !== length) {
    const given = weights?.length > 0 && typeof weights === "object"
      ? count(weights.length)
      : show(weights);
    throw mistake(
      call,
      `weights must be a list of ${count(length)} numbers, one for each item, not ${given}.`,
    );
  }
  let total = 0;
  for (let i = 0; i < length; i++) total += notNegative(call, "a weight", weights[i]);
  if (total === 0) throw mistake(call, "all the weights are 0, so nothing can be picked.");
  return finite(call, "the sum of the weights", total);
}
