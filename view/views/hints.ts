// A hint is a line of text and nothing more, so it may guess, and may read the wall clock.

import type { Clock } from "../../scheduler/clock.ts";
import { PlainView } from "./plain_view.ts";
import type { LiveView } from "./view.ts";

/** A draw function that takes more milliseconds than this is slow. */
const SLOW_MS = 4;

const STALE = "this view would now draw something else, but it is drawn only when its source " +
  "emits or a model that it read changes. If it shows a plain variable, keep that in a model, " +
  "or leave out the view's source.";
const WASTEFUL = "this view has no source, so it is drawn for every frame, which is slow, and it " +
  "keeps drawing the same. Give it { still: true }, or a source.";

/** Tells of views that are likely to be of the wrong kind. */
export class Hints {
  /** For each view: its picture's revision, the tick when that was new, and the ticks to wait. */
  readonly #idle = new WeakMap<LiveView, { revision: number; since: number; wait: number }>();
  /** The stacks of the hints so far, so that the views of one line get one hint between them. */
  readonly #given = new Set<unknown>();

  /** In a run that is not `live`, views are tried only at the end, so no frame is affected. */
  constructor(
    private readonly clock: Clock,
    private readonly views: ReadonlySet<LiveView>,
    private readonly live: boolean,
    private readonly tell: (hint: Error) => void,
  ) {}

  /** Tries each view that has stayed the same for a second, then for two, for four and so on. */
  afterFrame(): void {
    const { count, rate } = this.clock;
    for (const view of this.views) {
      const { revision } = view.picture;
      let idle = this.#idle.get(view);
      if (!idle) this.#idle.set(view, idle = { revision, since: count, wait: rate });
      if (idle.revision !== revision) Object.assign(idle, { revision, since: count });
      if (!this.live || count - idle.since < idle.wait) continue;
      idle.wait = this.#try(view) ? Infinity : 2 * idle.wait;
    }
  }

  /** Tries each view that the last frame did not draw anew. */
  atEnd(): void {
    const { count, rate } = this.clock;
    this.clock.enter(() => {
      for (const view of this.views) {
        const since = this.#idle.get(view)?.since ?? count;
        if (view.source ? since < count : count - since >= rate) this.#try(view);
      }
    });
  }

  /** Calls a view's draw function once more, and says whether that led to a hint. */
  #try(view: LiveView): boolean {
    if (!(view instanceof PlainView) || view.still) return false;
    const began = performance.now();
    let differs: boolean;
    try {
      differs = view.wouldDiffer();
    } catch {
      // The run does not need this call, so its failure must not end the run.
      differs = true;
    }
    if (view.source ? !differs : performance.now() - began < SLOW_MS) return false;
    const hint = view.origin.error("sim.view", view.source ? STALE : WASTEFUL);
    if (!this.#given.has(hint.stack)) this.tell(hint);
    this.#given.add(hint.stack);
    return true;
  }
}
