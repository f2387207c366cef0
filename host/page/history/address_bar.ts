import { askedRenderer, hasAddress, settingsHash } from "./links.ts";
import { addressedMoment } from "./opening.ts";
import { isParamChange } from "./branch.ts";
import type { Timeline } from "./timeline.ts";

/** The least time between two updates of the address. Browsers refuse frequent ones. */
const PERIOD_MS = 400;

/** Keeps the page's address and its run in step with each other. */
export class AddressBar {
  #writtenAt = -Infinity;
  /** What the address was last written for. */
  #written: unknown[] = [];

  constructor(private readonly timeline: Timeline, notify: (message: string) => void) {
    // A link with all input stays as it is, until the run departs from it.
    if (/[#&]input=/.test(location.hash)) this.#written = this.#state();
    addEventListener("hashchange", async () => {
      this.#writtenAt = performance.now();
      timeline.open(
        await addressedMoment(timeline.program, timeline.player.paused, notify),
      );
    });
  }

  update(now: number): void {
    // The address of an embedded page is not seen, and may not be changed.
    if (now - this.#writtenAt < PERIOD_MS || self !== top || !hasAddress()) return;
    this.#writtenAt = now;
    const state = this.#state();
    if (state.every((part, n) => part === this.#written[n])) return;
    this.#written = state;
    settingsHash(this.timeline.branch).then((hash) => {
      const renderer = askedRenderer();
      const whole = renderer ? `${hash}&${new URLSearchParams({ renderer })}` : hash;
      if (this.#written === state) history.replaceState(history.state, "", whole);
    });
  }

  #state(): unknown[] {
    const { version, branch: { inputs } } = this.timeline, changes = inputs.filter(isParamChange);
    return [version, changes.length, String(changes.at(-1)?.input)];
  }
}
