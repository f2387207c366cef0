import { mistake, show } from "../../errors/mistake.ts";
import type { Moment } from "./moment.ts";

/** For each object in the initial state of a model: its first run, and how it was then. */
const claims = new WeakMap<object, { run: number; initial: Moment<unknown> }>();
let runs = 0;
let lastToStep = 0;

/** Catches state that was made outside `setup`, and so is passed from one run to the next. */
export class SharedStateCheck {
  readonly #run = ++runs;
  /** The objects that another run had first, and how they were then. */
  readonly #shared = new Map<object, Moment<unknown>>();

  /** Checks a model's initial state. */
  claim(initial: Moment<unknown>): void {
    const claim = { run: this.#run, initial };
    for (const part of initial.parts.keys()) {
      const first = claims.get(part);
      if (!first) claims.set(part, claim);
      else if (first.run !== this.#run) {
        check(part, first.initial);
        this.#shared.set(part, first.initial);
      }
    }
  }

  /** Forgets what a model that has ended left unchanged. The program may change it between runs. */
  release(initial: Moment<unknown>): void {
    for (const part of initial.parts.keys()) {
      if (claims.get(part)?.initial === initial && !initial.differs(part)) claims.delete(part);
    }
  }

  /** Checks shared state again if another run has stepped since this one last did. */
  beforeStep(): void {
    if (lastToStep !== this.#run) { for (const [part, first] of this.#shared) check(part, first); }
    lastToStep = this.#run;
  }
}

function check(part: object, first: Moment<unknown>): void {
  if (!first.differs(part)) return;
  throw mistake(
    "sim.model",
    `the state holds ${show(part)} that was made outside setup, and another run has already ` +
      "changed it. Make it inside setup, so that each run gets its own.",
  );
}
