// Models made of scripts, resources, cheapest paths and `integrate`. Each has a view, for features.ts.

import { TinyQueue } from "../../deps/tinyqueue.ts";
import { integrate } from "../../mod.ts";
import { below, mean, type Pair, random, square } from "./pair.ts";

/** Junctions along a district's side; its vans; its calls a second; and seconds at the scene. */
const DISTRICT = 10, VANS = 4, CALLS = 6, STAY = 0.1;

const stationOf = (along: number): number => along - along % DISTRICT + DISTRICT / 2;
const districtOf = (x: number, y: number, side: number): number =>
  Math.floor(y / DISTRICT) * side / DISTRICT + Math.floor(x / DISTRICT);

/** Calls `road` with the two junctions and the seconds of each road of a square town. */
function eachRoad(side: number, road: (a: number, b: number, seconds: number) => void): void {
  for (let at = 0; at < side * side; at++) {
    if (at % side > 0) road(at - 1, at, 0.02 + at * 7 % 11 / 200);
    if (at >= side) road(at - side, at, 0.02 + at * 5 % 13 / 200);
  }
}

/** Each call waits for a van of its district, which drives there by the quickest way. */
export const ambulances: Pair = {
  sizes: [30, 100],
  ticks: 600,
  units: square,
  tolerance: 0.15,
  ours(sim, side) {
    const bounds = { x: side / 2, y: side / 2, width: side + 1, height: side + 1 };
    const town = sim.agents(side * side, () => ({}), { bounds }), roads = town.links<number>();
    town.all.forEach((junction, n) => {
      junction.x = n % side;
      junction.y = Math.floor(n / side);
    });
    eachRoad(side, (a, b, seconds) => roads.add(town.all[a], town.all[b], seconds));
    const fleets = Array.from({ length: square(side / DISTRICT) }, () => sim.resource(VANS));
    const vans = sim.agents<object>(0, undefined, { bounds }), response = sim.tally("response");
    function* call() {
      const called = sim.now, scene = town.pick()!, { x, y } = scene;
      const fleet = fleets[districtOf(x, y, side)];
      yield fleet.take();
      const station = town.all[stationOf(y) * side + stationOf(x)];
      const way = roads.path(station, scene, ({ data }) => data)!, van = vans.add({}, station);
      for (let n = 1; n < way.length; n++) {
        yield roads.get(way[n - 1], way[n])!.data;
        van.x = way[n].x;
        van.y = way[n].y;
      }
      response.add(sim.now - called);
      yield STAY;
      vans.remove(van);
      fleet.release();
    }
    sim.script(function* () {
      for (;;) {
        yield sim.random.exponential(CALLS * fleets.length);
        sim.script(call);
      }
    });
    sim.camera.fit(bounds);
    sim.view((pen) => pen.links(roads, "#456"), { still: true });
    sim.view(vans, (pen) => vans.all.forEach(({ x, y }) => pen.circle(x, y, 0.4, "tomato")));
    return { result: () => mean(response.values, (seconds) => seconds) };
  },
  plain(side) {
    type Process = Generator<number | Process[]>;
    const roads = Array.from({ length: side * side }, (): { to: number; seconds: number }[] => []);
    eachRoad(side, (a, b, seconds) => {
      roads[a].push({ to: b, seconds });
      roads[b].push({ to: a, seconds });
    });
    const wayOf = (from: number, to: number) => {
      type Stop = { at: number; time: number; before?: Stop };
      const open = new TinyQueue<Stop>([{ at: from, time: 0 }], (a, b) => a.time - b.time);
      const best = new Map([[from, 0]]), way: Stop[] = [];
      while (open.peek()!.at !== to) {
        const before = open.pop()!;
        for (const road of before.time > best.get(before.at)! ? [] : roads[before.at]) {
          const time = before.time + road.seconds;
          if (time >= (best.get(road.to) ?? Infinity)) continue;
          best.set(road.to, time);
          open.push({ at: road.to, time, before });
        }
      }
      for (let stop = open.peek(); stop; stop = stop.before) way.push(stop);
      return way.reverse();
    };
    const fleets = Array.from(
      { length: square(side / DISTRICT) },
      () => ({ busy: 0, line: [] as Process[] }),
    );
    const events = new TinyQueue<{ time: number; process: Process }>([], (a, b) => a.time - b.time);
    const vans = new Set<{ at: number }>(), responses: number[] = [];
    let now = 0, ticks = 0;
    const resume = (process: Process): void => {
      const { value, done } = process.next();
      if (typeof value === "number") events.push({ time: now + value, process });
      else if (!done) value.push(process);
    };
    function* call(): Process {
      const called = now, x = below(side), y = below(side), fleet = fleets[districtOf(x, y, side)];
      if (fleet.busy < VANS) fleet.busy++;
      else yield fleet.line;
      const way = wayOf(stationOf(y) * side + stationOf(x), y * side + x), van = { at: way[0].at };
      vans.add(van);
      for (let n = 1; n < way.length; n++) {
        yield way[n].time - way[n - 1].time;
        van.at = way[n].at;
      }
      responses.push(now - called);
      yield STAY;
      vans.delete(van);
      if (fleet.line.length > 0) resume(fleet.line.shift()!);
      else fleet.busy--;
    }
    resume(function* (): Process {
      for (;;) {
        yield -Math.log(1 - random()) / (CALLS * fleets.length);
        resume(call());
      }
    }());
    return {
      tick() {
        for (const until = ++ticks / 60; events.peek()!.time <= until;) {
          const event = events.pop()!;
          now = event.time;
          resume(event.process);
        }
      },
      result: () => mean(responses, (seconds) => seconds),
    };
  },
};

type Bead = { x: number; y: number; vx: number; vy: number };

const STIFFNESS = 400, DRAG = 0.2;

const beadsOf = (count: number): Bead[] =>
  Array.from({ length: count }, (_, n) => ({ x: n, y: 3 * Math.sin(n / 5), vx: 0, vy: 0 }));

/** The rates of beads on a string of springs, whose two ends are held. */
function pulls(beads: Bead[]): Bead[] {
  return beads.map(({ x, y, vx, vy }, n) => {
    const rate = { x: vx, y: vy, vx: -DRAG * vx, vy: -DRAG * vy };
    if (n === 0 || n === beads.length - 1) return rate;
    for (let other = n - 1; other <= n + 1; other += 2) {
      const dx = beads[other].x - x, dy = beads[other].y - y;
      const pull = STIFFNESS * (1 - 0.5 / Math.sqrt(dx * dx + dy * dy));
      rate.vx += pull * dx;
      rate.vy += pull * dy;
    }
    return rate;
  });
}

const moved = (bead: Bead, rate: Bead, seconds: number): Bead => ({
  x: bead.x + seconds * rate.x,
  y: bead.y + seconds * rate.y,
  vx: bead.vx + seconds * rate.vx,
  vy: bead.vy + seconds * rate.vy,
});

/** A plucked string of beads, by Runge-Kutta steps of a list of objects. */
export const string: Pair = {
  sizes: [300, 3000],
  ticks: 100,
  tolerance: 1e-6,
  ours(sim, count) {
    const beads$ = sim.model(() => beadsOf(count), (beads, { dt }) => integrate(beads, pulls, dt));
    sim.camera.fit({ x: count / 2, y: 0, width: count, height: 10 });
    sim.view(beads$, (pen, beads) => beads.forEach(({ x, y }) => pen.circle(x, y, 0.5, "gold")));
    return { result: () => mean(beads$.value, ({ y }) => y * y) };
  },
  plain(count) {
    let beads = beadsOf(count);
    const dt = 1 / 60;
    const ahead = (rates: Bead[], seconds: number) =>
      pulls(beads.map((bead, n) => moved(bead, rates[n], seconds)));
    return {
      tick() {
        const a = pulls(beads), b = ahead(a, dt / 2), c = ahead(b, dt / 2), d = ahead(c, dt);
        beads = beads.map((bead, n) =>
          moved(bead, moved(moved(moved(a[n], b[n], 2), c[n], 2), d[n], 1), dt / 6)
        );
      },
      result: () => mean(beads, ({ y }) => y * y),
    };
  },
};
