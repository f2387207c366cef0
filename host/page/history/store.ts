import { Store } from "../../live/store.ts";
import type { Timeline } from "./timeline.ts";

/** The page's store, which takes changes only from the visitor's own play. */
export class PageStore extends Store {
  /** Call it after each frame's ticks. */
  update({ run, branch }: Timeline): void {
    if (branch.own && run.tick >= branch.length) this.keep(run);
    else run.saved.changes.clear();
  }
}
