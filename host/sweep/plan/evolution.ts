// The covariance matrix adaptation evolution strategy, CMA-ES. The constants are the defaults of
// Hansen's "The CMA Evolution Strategy: A Tutorial" (2016), with positive weights only.

import { CholeskyDecomposition, Matrix } from "../../../deps/ml_matrix.ts";
import type { Random } from "../../../math/random.ts";

/** Points in a generation. It is fixed, since the answer must not depend on the number of cores. */
export const GENERATION = 16;

const logWeights = Array.from(
  { length: GENERATION / 2 },
  (_, n) => Math.log((GENERATION + 1) / 2 / (n + 1)),
);
const total = logWeights.reduce((sum, weight) => sum + weight);

/** The weights of the better half of a generation, and how many equal points they are worth. */
const WEIGHTS = logWeights.map((weight) => weight / total);
const WORTH = 1 / WEIGHTS.reduce((sum, weight) => sum + weight * weight, 0);

/** How much of each running average one generation replaces, in so many dimensions. */
function ratesFor(n: number) {
  const stepPath = (WORTH + 2) / (n + WORTH + 5), fromPath = 2 / ((n + 1.3) ** 2 + WORTH);
  return {
    stepPath,
    shapePath: (4 + WORTH / n) / (n + 4 + 2 * WORTH / n),
    fromPath,
    fromPoints: Math.min(1 - fromPath, 2 * (WORTH - 2 + 1 / WORTH) / ((n + 2) ** 2 + WORTH)),
    damping: 1 + stepPath + 2 * Math.max(0, Math.sqrt((WORTH - 1) / (n + 1)) - 1),
  };
}

/** Adds a generation's move to a fading sum of moves, whose variance stays that of one move. */
function extend(path: Matrix, move: Matrix, rate: number): void {
  path.mul(1 - rate).add(Matrix.mul(move, Math.sqrt(rate * (2 - rate) * WORTH)));
}

/** A normal distribution of points that moves towards the better ones, and takes on their shape. */
export class Evolution {
  readonly #mean: Matrix;
  /** The covariance is `#shape` times the square of `#step`. */
  readonly #shape: Matrix;
  #step: number;
  readonly #shapePath: Matrix;
  readonly #stepPath: Matrix;
  /** Each point of the present generation: as standard normal numbers, and with the shape. */
  #draws: { normal: Matrix; shaped: Matrix }[] = [];

  /** `least` is the standard deviation along each axis that the distribution never shrinks below. */
  constructor(
    start: number[],
    step: number,
    private readonly least: number[],
    private readonly random: Random,
  ) {
    this.#mean = Matrix.columnVector(start);
    this.#step = step;
    this.#shape = Matrix.eye(start.length);
    this.#shapePath = Matrix.zeros(start.length, 1);
    this.#stepPath = Matrix.zeros(start.length, 1);
  }

  /** Draws the points of the next generation. */
  draw(): number[][] {
    const shape = this.#shape, step = this.#step;
    this.least.forEach((least, n) => {
      // The factor keeps the matrix positive definite when only a sum of two parameters matters.
      shape.set(n, n, Math.max(shape.get(n, n) * (1 + 1e-9), (least / step) ** 2));
    });
    const root = new CholeskyDecomposition(shape).lowerTriangularMatrix;
    this.#draws = Array.from({ length: GENERATION }, () => {
      const normal = Matrix.columnVector(this.least.map(() => this.random.normal()));
      return { normal, shaped: root.mmul(normal) };
    });
    return this.#draws.map(({ shaped }) => Matrix.mul(shaped, step).add(this.#mean).to1DArray());
  }

  /** Learns from the last generation. `ranking` has the indexes of its points, the best first. */
  update(ranking: number[]): void {
    const size = this.least.length, rates = ratesFor(size);
    const weighted = (term: (draw: { normal: Matrix; shaped: Matrix }) => Matrix): Matrix =>
      WEIGHTS.map((weight, n) => Matrix.mul(term(this.#draws[ranking[n]]), weight))
        .reduce((sum, each) => sum.add(each));
    const square = (vector: Matrix): Matrix => vector.mmul(vector.transpose());

    const move = weighted(({ shaped }) => shaped);
    this.#mean.add(Matrix.mul(move, this.#step));
    extend(this.#shapePath, move, rates.shapePath);
    this.#shape.mul(1 - rates.fromPath - rates.fromPoints)
      .add(square(this.#shapePath).mul(rates.fromPath))
      .add(weighted(({ shaped }) => square(shaped)).mul(rates.fromPoints));

    // The step grows if the moves add up to more than random ones would, and otherwise shrinks.
    extend(this.#stepPath, weighted(({ normal }) => normal), rates.stepPath);
    const expected = Math.sqrt(size) * (1 - 1 / (4 * size) + 1 / (21 * size * size));
    this.#step *= Math.exp(rates.stepPath / rates.damping * (this.#stepPath.norm() / expected - 1));
  }
}
