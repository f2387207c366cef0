// Models on grids of numbers.

import { below, mean, type Pair, random, square } from "./pair.ts";

const CHANCES = [0, 2, 4, 6, 8].map((cost) => Math.exp(-cost / 2));

export const ising: Pair = {
  sizes: [64, 202],
  ticks: 50,
  units: square,
  tolerance: 0.05,
  ours(sim, size) {
    const spins = sim.grid(size, size, { wrap: true, type: Int8Array }), { random } = sim;
    spins.fill(1);
    return {
      tick() {
        for (let n = 0; n < size * size; n++) {
          const x = random.int(0, size - 1), y = random.int(0, size - 1), spin = spins.get(x, y);
          const around = spins.get(x - 1, y) + spins.get(x + 1, y) + spins.get(x, y - 1) +
            spins.get(x, y + 1);
          if (spin * around <= 0 || random.chance(CHANCES[spin * around])) spins.set(x, y, -spin);
        }
      },
      result: () => spins.total() / (size * size),
    };
  },
  plain(size) {
    const spins = new Int8Array(size * size).fill(1);
    const get = (x: number, y: number) => spins[(y + size) % size * size + (x + size) % size];
    return {
      tick() {
        for (let n = 0; n < size * size; n++) {
          const x = below(size), y = below(size), spin = spins[y * size + x];
          const around = get(x - 1, y) + get(x + 1, y) + get(x, y - 1) + get(x, y + 1);
          if (spin * around <= 0 || random() < CHANCES[spin * around]) spins[y * size + x] = -spin;
        }
      },
      result: () => mean(spins, (spin) => spin),
    };
  },
};

const FEED = 0.0545, KILL = 0.062;
const seeded = (x: number, y: number): boolean => x % 32 < 10 && y % 32 < 10;

export const grayScott: Pair = {
  sizes: [128, 404],
  ticks: 100,
  units: square,
  tolerance: 1e-9,
  ours(sim, size) {
    const [u, v] = [0, 1].map(() => sim.grid(size, size, { wrap: true, neighbours: 4 }));
    u.fill((_, x, y) => seeded(x, y) ? 0.5 : 1);
    v.fill((_, x, y) => seeded(x, y) ? 0.25 : 0);
    return {
      tick: () =>
        sim.step([u, v], (u, v, aroundU, aroundV) => [
          u + 0.2 * (aroundU - 4 * u) - u * v * v + FEED * (1 - u),
          v + 0.1 * (aroundV - 4 * v) + u * v * v - (FEED + KILL) * v,
        ]),
      result: () => v.total() / (size * size),
    };
  },
  plain(size) {
    const field = (inside: number, outside: number) =>
      new Float64Array(size * size).map((_, n) =>
        seeded(n % size, Math.floor(n / size)) ? inside : outside
      );
    const now = { u: field(0.5, 1), v: field(0.25, 0) }, next = { u: field(0, 0), v: field(0, 0) };
    return {
      tick() {
        const { u: us, v: vs } = now, { u: nextU, v: nextV } = next;
        for (let y = 0; y < size; y++) {
          const row = y * size, up = (y + 1) % size * size, down = (y + size - 1) % size * size;
          for (let x = 0; x < size; x++) {
            const left = row + (x === 0 ? size : x) - 1, right = row + (x === size - 1 ? 0 : x + 1);
            const u = us[row + x], v = vs[row + x];
            const aroundU = us[left] + us[right] + us[up + x] + us[down + x];
            const aroundV = vs[left] + vs[right] + vs[up + x] + vs[down + x];
            nextU[row + x] = u + 0.2 * (aroundU - 4 * u) - u * v * v + FEED * (1 - u);
            nextV[row + x] = v + 0.1 * (aroundV - 4 * v) + u * v * v - (FEED + KILL) * v;
          }
        }
        Object.assign(now, { u: nextU, v: nextV });
        Object.assign(next, { u: us, v: vs });
      },
      result: () => mean(now.v, (v) => v),
    };
  },
};

const start = (n: number, x: number, y: number): number => (x * (n + 2) + y * (7 - n)) % 11 / 50;
/** A species spreads, grows into the room that is left, and is eaten by the next. */
const grown = (own: number, around: number, room: number, eater: number): number =>
  own + 0.1 * (around - 4 * own) + 0.2 * own * (room - eater);

/** Five species, each of which eats the one before it. */
export const fiveSpecies: Pair = {
  sizes: [128, 404],
  ticks: 30,
  units: square,
  tolerance: 1e-9,
  ours(sim, size) {
    const [a, b, c, d, e] = [0, 1, 2, 3, 4].map((n) => {
      const grid = sim.grid(size, size, { wrap: true, neighbours: 4 });
      grid.fill((_, x, y) => start(n, x, y));
      return grid;
    });
    return {
      tick: () =>
        sim.step([a, b, c, d, e], (a, b, c, d, e, aroundA, aroundB, aroundC, aroundD, aroundE) => {
          const room = 1 - a - b - c - d - e;
          return [
            grown(a, aroundA, room, b),
            grown(b, aroundB, room, c),
            grown(c, aroundC, room, d),
            grown(d, aroundD, room, e),
            grown(e, aroundE, room, a),
          ];
        }),
      result: () => a.total() / (size * size),
    };
  },
  plain(size) {
    const fields = () =>
      [0, 1, 2, 3, 4].map((n) =>
        new Float64Array(size * size).map((_, at) => start(n, at % size, Math.floor(at / size)))
      );
    let now = fields(), next = fields();
    return {
      tick() {
        const [a, b, c, d, e] = now;
        for (let y = 0; y < size; y++) {
          const row = y * size, up = (y + 1) % size * size, down = (y + size - 1) % size * size;
          for (let x = 0, at = row; x < size; x++, at++) {
            const left = row + (x === 0 ? size : x) - 1, right = row + (x === size - 1 ? 0 : x + 1);
            const room = 1 - a[at] - b[at] - c[at] - d[at] - e[at];
            for (let n = 0; n < 5; n++) {
              const own = now[n], around = own[left] + own[right] + own[up + x] + own[down + x];
              next[n][at] = grown(own[at], around, room, now[n === 4 ? 0 : n + 1][at]);
            }
          }
        }
        [now, next] = [next, now];
      },
      result: () => mean(now[0], (a) => a),
    };
  },
};

const TEMPTATION = 1.85;
const defects = (x: number, y: number): boolean => (7 * x + 13 * y + x * y) % 23 === 0;
const payoff = (cooperates: number, around: number): number =>
  cooperates ? around + 1 : TEMPTATION * around;

/** Nowak and May's prisoner's dilemma (1992): each copies its most successful neighbour. */
export const dilemma: Pair = {
  sizes: [64, 202],
  ticks: 50,
  units: square,
  tolerance: 1e-9,
  ours(sim, size) {
    const [plays, scores] = [0, 1].map(() => sim.grid(size, size, { wrap: true }));
    plays.fill((_, x, y) => defects(x, y) ? 0 : 1);
    return {
      tick() {
        sim.step([plays, scores], (play, _, around) => [play, payoff(play, around)]);
        plays.step((play, _, x, y) => {
          const best = { play, score: scores.get(x, y) };
          scores.near({ x, y }, (score, x, y) => {
            if (score <= best.score) return;
            best.score = score;
            best.play = plays.get(x, y);
          });
          return best.play;
        });
      },
      result: () => plays.total() / (size * size),
    };
  },
  plain(size) {
    const plays = new Float64Array(size * size).map((_, n) =>
      defects(n % size, Math.floor(n / size)) ? 0 : 1
    );
    const scores = new Float64Array(size * size), next = new Float64Array(size * size);
    const at = (x: number, y: number) => (y + size) % size * size + (x + size) % size;
    return {
      tick() {
        for (let y = 0; y < size; y++) {
          for (let x = 0; x < size; x++) {
            let around = -plays[at(x, y)];
            for (let dy = -1; dy < 2; dy++) {
              for (let dx = -1; dx < 2; dx++) around += plays[at(x + dx, y + dy)];
            }
            scores[at(x, y)] = payoff(plays[at(x, y)], around);
          }
        }
        for (let y = 0; y < size; y++) {
          for (let x = 0; x < size; x++) {
            let best = at(x, y);
            for (let dy = -1; dy < 2; dy++) {
              for (let dx = -1; dx < 2; dx++) {
                if (scores[at(x + dx, y + dy)] > scores[best]) best = at(x + dx, y + dy);
              }
            }
            next[at(x, y)] = plays[best];
          }
        }
        plays.set(next);
      },
      result: () => mean(plays, (play) => play),
    };
  },
};

/** Bak, Tang and Wiesenfeld's sandpile (1987), fed until it is nearly critical. */
export const sandpile: Pair = {
  sizes: [64, 202],
  ticks: 100,
  units: square,
  tolerance: 0.02,
  ours(sim, size) {
    const sand = sim.grid(size, size, { neighbours: 4, type: Int32Array });
    const unstable: { x: number; y: number }[] = [];
    const drop = (height: number, x: number, y: number) => {
      sand.set(x, y, height + 1);
      if (height === 3) unstable.push({ x, y });
    };
    return {
      tick() {
        for (let n = 0; n < size * size / 50; n++) {
          const x = sim.random.int(0, size - 1), y = sim.random.int(0, size - 1);
          drop(sand.get(x, y), x, y);
          for (let cell; (cell = unstable.pop());) {
            sand.set(cell.x, cell.y, sand.get(cell.x, cell.y) - 4);
            if (sand.get(cell.x, cell.y) > 3) unstable.push(cell);
            sand.near(cell, drop);
          }
        }
      },
      result: () => sand.total() / (size * size),
    };
  },
  plain(size) {
    const sand = new Int32Array(size * size), unstable: { x: number; y: number }[] = [];
    const drop = (x: number, y: number) => {
      if (x >= 0 && y >= 0 && x < size && y < size && ++sand[y * size + x] === 4) {
        unstable.push({ x, y });
      }
    };
    return {
      tick() {
        for (let n = 0; n < size * size / 50; n++) {
          drop(below(size), below(size));
          for (let cell; (cell = unstable.pop());) {
            const { x, y } = cell;
            sand[y * size + x] -= 4;
            if (sand[y * size + x] > 3) unstable.push(cell);
            drop(x - 1, y);
            drop(x + 1, y);
            drop(x, y - 1);
            drop(x, y + 1);
          }
        }
      },
      result: () => mean(sand, (height) => height),
    };
  },
};
