// A million customers of an M/M/c queue, as scripts; and whether cost stays flat as scripts multiply.

import { fileURLToPath } from "node:url";
import { TinyQueue } from "../deps/tinyqueue.ts";
import { type Sim, simulation, start } from "../mod.ts";
import { heading, local, pythonWith, race, ratio, remote, verdict } from "./race.ts";

const QUEUE = { customers: 1_000_000, servers: 3, arrivals: 2.4 };
/** Erlang's C formula over c - λ, with a service rate of 1. */
const MEAN_WAIT = 1.0787;

function checkWait(side: string, wait: number, tolerance = 0.06): void {
  if (Math.abs(wait / MEAN_WAIT - 1) > tolerance) throw new Error(`${side} waited ${wait}`);
}

const queue = simulation({ rate: 1 }, (sim) => {
  const desk = sim.resource(QUEUE.servers), wait = sim.tally("wait");
  function* customer() {
    const arrived = sim.now;
    yield desk.take();
    wait.add(sim.now - arrived);
    yield sim.random.exponential(1);
    desk.release();
  }
  sim.script(function* () {
    for (let n = 0; n < QUEUE.customers; n++) {
      yield sim.random.exponential(QUEUE.arrivals);
      sim.script(customer);
    }
    sim.stop();
  });
});

function withScripts(): void {
  using run = start(queue);
  run.step(Number.MAX_SAFE_INTEGER);
  checkWait("Glowworm", run.measures.wait as number);
}

/** What one would write with no library: a heap of generators, which yield seconds or "queue". */
function withHeap(): void {
  type Process = Generator<number | "queue">;
  const heap = new TinyQueue<{ time: number; process: Process }>([], (a, b) => a.time - b.time);
  const line: Process[] = [], exponential = (rate: number) => -Math.log(1 - Math.random()) / rate;
  let now = 0, busy = 0, waited = 0;
  const resume = (process: Process): void => {
    const { value, done } = process.next();
    if (value === "queue") line.push(process);
    else if (!done) heap.push({ time: now + value, process });
  };
  function* customer(): Process {
    const arrived = now;
    if (busy < QUEUE.servers) busy++;
    else yield "queue";
    waited += now - arrived;
    yield exponential(1);
    if (line.length > 0) resume(line.shift()!);
    else busy--;
  }
  resume(function* (): Process {
    for (let n = 0; n < QUEUE.customers; n++) {
      yield exponential(QUEUE.arrivals);
      resume(customer());
    }
  }());
  for (let next; (next = heap.pop());) {
    now = next.time;
    resume(next.process);
  }
  checkWait("The heap", waited / QUEUE.customers);
}

async function withSimPy(): Promise<number | undefined> {
  const python = pythonWith("simpy");
  if (!python) return undefined;
  await using peer = remote(python, [
    fileURLToPath(new URL("peers/simpy_queue.py", import.meta.url)),
  ]);
  const { milliseconds, wait } = await peer.ask<{ milliseconds: number; wait: number }>(QUEUE);
  checkWait("SimPy", wait);
  return milliseconds;
}

const CROWDS: Record<string, (sim: Sim) => unknown> = {
  "scripts that wait seconds": (sim) =>
    sim.script(function* () {
      for (;;) yield 1 / 60;
    }),
  "scripts that wait for ticks": (sim) =>
    sim.script(function* () {
      for (;;) yield sim.ticks$;
    }),
  "animations": (sim) => sim.animate({ x: 0 }, { x: 1 }, 1e6),
  "scenes": (sim) => sim.scene((sim) => sim.model(0, (n) => n + 1)),
};

export const jobs = {
  async "scripts-queue"() {
    const { ours, heap } = await race({ ours: local(withScripts), heap: local(withHeap) }, 3, 50);
    heading("A million customers of an M/M/3 queue", ours);
    ratio("SimPy", await withSimPy(), ours, { floor: 10, goal: 20 });
    verdict(`Over a plain heap, ${Math.round(heap)} ms`, ours / heap, "×", {
      floor: 2,
      goal: 1.3,
      most: true,
    });
  },
  async "scripts-crowds"() {
    for (const [name, make] of Object.entries(CROWDS)) {
      const ticking = (count: number) => {
        const run = start(simulation({}, (sim) => Array.from({ length: count }, () => make(sim))));
        return local(() => run.step());
      };
      const { few, many } = await race({ few: ticking(3000), many: ticking(30_000) }, 3, 50);
      heading(`A tick of 30,000 ${name}`, many);
      verdict("The cost of one, against 3,000", many / few / 10, "×", { floor: 2, most: true });
    }
  },
};
