import { DisplayList } from "../list/display_list.ts";
import type { Primitive } from "../list/primitive.ts";

/** What a view shows: one drawing, in a display list. */
export class Drawings {
  readonly list: DisplayList = new DisplayList();
  /** Grows with each change. */
  revision = 0;
  /** Grows with each change that does more than add primitives at the end of the list. */
  layout = 0;
  #shown = false;

  constructor() {
    this.list.recycles = true;
  }

  /** The index of the first primitive that is shown. */
  get first(): number {
    return 0;
  }

  /** Begins a drawing in place of the last, and returns the list to write it in. */
  begin(): DisplayList {
    this.erase(1);
    this.#shown = true;
    return this.list;
  }

  /**
   * Makes the drawing anew, and says whether it differs from the one shown. If it does not,
   * nothing changes, so nothing is planned or painted.
   */
  redraw(draw: (list: DisplayList) => void): boolean {
    const revision = new Revision(this.list);
    let differs = true;
    try {
      draw(revision);
      differs = revision.finish() || !this.#shown;
    } finally {
      this.#shown = true;
      if (differs) this.changed();
    }
    return differs;
  }

  erase(_n: number): void {
    this.list.clear();
    this.#shown = false;
    this.changed();
  }

  protected changed(): void {
    this.revision++;
    this.layout++;
  }
}

/** Takes a drawing, and writes it over another from the first primitive that differs. */
class Revision extends DisplayList {
  readonly #old: DisplayList;
  /** How many primitives have been the same; or -1, once one has not. */
  #matched = 0;

  constructor(old: DisplayList) {
    super();
    this.#old = old;
    this.recycles = true;
  }

  override get replacedContent(): unknown {
    const old = this.#old, at = this.#matched;
    return at < 0 ? old.replacedContent : at < old.length && old.content(at);
  }

  override add(p: Primitive): number {
    const old = this.#old, at = this.#matched;
    if (at < 0) return old.add(p);
    return old.holds(at, p) ? this.#matched++ : this.#compare(p);
  }

  #compare(p: Primitive): number {
    const old = this.#old, at = this.#matched;
    this.clear();
    if (at < old.length && this.alike(super.add(p), old, at)) return this.#matched++;
    this.#cut();
    return old.add(p);
  }

  /** Says whether the drawing was another. */
  finish(): boolean {
    if (this.#matched >= 0 && this.#matched < this.#old.length) this.#cut();
    return this.#matched < 0;
  }

  #cut(): void {
    this.#old.truncate(this.#matched);
    this.#matched = -1;
  }
}
