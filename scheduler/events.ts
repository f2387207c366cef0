import { Subscription } from "../deps/rxjs.ts";
import { checkFunction, wrong } from "../errors/checks.ts";
import { LIMITS } from "../errors/limits.ts";
import { count, mistake } from "../errors/mistake.ts";
import type { Clock } from "./clock.ts";

/** Things that happen at exact times, between ticks. They take their turns among RxJS's timers. */
export class Events {
  /** The time of the latest event, and how many have been at that very time. */
  #latest = -1;
  #together = 0;

  constructor(private readonly clock: Clock) {}

  /** Seconds since the start: the time of the event or timer that is firing, or else of the tick. */
  get now(): number {
    const { timers, count, rate } = this.clock;
    if (timers.stoppedAt !== undefined) return timers.stoppedAt / 1000;
    return timers.firing ? timers.now / 1000 : count / rate;
  }

  after(seconds: number, act: () => void): Subscription {
    const call = "sim.after", { timers } = this.clock;
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      throw wrong(call, "seconds", "0 or more", seconds);
    }
    checkFunction(call, "the second argument", act);
    if (seconds === Infinity) return new Subscription();
    const timer = timers.once(() => {
      subscription.unsubscribe();
      this.#count(timers.now);
      act();
    }, 1000 * seconds);
    const subscription = new Subscription(() => timers.cancel(timer));
    return subscription;
  }

  #count(now: number): void {
    this.#together = now === this.#latest ? this.#together + 1 : 1;
    this.#latest = now;
    if (this.#together <= LIMITS.events) return;
    throw mistake(
      "sim.after",
      `${count(LIMITS.events)} events have happened with no time passing. Look for one that ` +
        "sets itself again after 0 seconds.",
    );
  }
}
