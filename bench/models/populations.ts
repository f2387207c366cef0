// Models of agents whose places do not matter: they meet at random, or along links.

import { below, mean, type Pair, random, shuffle } from "./pair.ts";

/** Moran's process: as many deaths and births in a tick as there are agents. */
export const moran: Pair = {
  sizes: [8000, 80_000],
  ticks: 3,
  onlyLinear: true,
  tolerance: 0.2,
  ours(sim, size) {
    const all = sim.agents(size, (n) => ({ kind: n % 2 }));
    return {
      tick() {
        for (let n = 0; n < size; n++) {
          const { kind } = all.pick()!;
          all.remove(all.pick()!);
          all.add({ kind });
        }
      },
      result: () => mean(all, ({ kind }) => kind),
    };
  },
  plain(size) {
    const all = Array.from({ length: size }, (_, n) => ({ kind: n % 2, x: random(), y: random() }));
    return {
      tick() {
        for (let n = 0; n < size; n++) {
          all[below(size)] = { kind: all[below(size)].kind, x: random(), y: random() };
        }
      },
      result: () => mean(all, ({ kind }) => kind),
    };
  },
};

/** Susceptible, ill and susceptible again, on a small world with 6 links each. */
export const networkEpidemic: Pair = {
  sizes: [5000, 50_000],
  ticks: 100,
  tolerance: 0.1,
  ours(sim, size) {
    const people = sim.agents(size, (n) => ({ ill: n % 10 === 0 })),
      ties = people.links().smallWorld(6, 0.1);
    return {
      tick: () =>
        people.step((person) => {
          if (!person.ill) return;
          ties.near(person, (other) => {
            if (!other.ill && sim.random.chance(0.1)) other.ill = true;
          });
          if (sim.random.chance(0.2)) person.ill = false;
        }, "random"),
      result: () => mean(people, ({ ill }) => Number(ill)),
    };
  },
  plain(size) {
    type Person = { ill: boolean; ties: Person[] };
    const people = Array.from(
      { length: size },
      (_, n): Person => ({ ill: n % 10 === 0, ties: [] }),
    );
    people.forEach((person, n) => {
      for (let step = 1; step <= 3; step++) {
        const other = people[random() < 0.1 ? below(size) : (n + step) % size];
        person.ties.push(other);
        other.ties.push(person);
      }
    });
    return {
      tick() {
        for (const person of shuffle(people)) {
          if (!person.ill) continue;
          for (const other of person.ties) if (!other.ill && random() < 0.1) other.ill = true;
          if (random() < 0.2) person.ill = false;
        }
      },
      result: () => mean(people, ({ ill }) => Number(ill)),
    };
  },
};

/** Deffuant's bounded confidence (2000): two who nearly agree come closer. Pairs meet at random. */
export const opinions: Pair = {
  sizes: [5000, 50_000],
  ticks: 100,
  tolerance: 0.1,
  ours(sim, size) {
    const people = sim.agents(size, (n) => ({ opinion: n / size }));
    return {
      tick: () => people.step((one) => talk(one, people.pick()!), "random"),
      result: () => mean(people, ({ opinion }) => Math.abs(opinion - 0.5)),
    };
  },
  plain(size) {
    const people = Array.from({ length: size }, (_, n) => ({ opinion: n / size }));
    return {
      tick: () => shuffle(people).forEach((one) => talk(one, people[below(size)])),
      result: () => mean(people, ({ opinion }) => Math.abs(opinion - 0.5)),
    };
  },
};

function talk(a: { opinion: number }, b: { opinion: number }): void {
  const gap = b.opinion - a.opinion;
  if (Math.abs(gap) > 0.2) return;
  a.opinion += 0.3 * gap;
  b.opinion -= 0.3 * gap;
}
