import { Snapshot } from "./snapshot.ts";
import type { Member, World } from "../world.ts";

/** A member is taken to have at least this many values. */
const SLOTS_EACH = 4;

/** Notices whether a function changes the state in place, which no call would tell of. */
export class WriteWatch {
  readonly #watched: Member[] = [];
  readonly #states: unknown[] = [];
  readonly #snapshot: Snapshot;

  /** It looks at no more than about so many values. */
  constructor(private readonly world: World, readonly slots: number) {
    this.#snapshot = new Snapshot(undefined, slots);
  }

  /** Remembers the state, and before all that of `source` and of the members among `reads`. */
  begin(source: unknown, reads: Iterable<unknown>): void {
    this.#watched.length = 0;
    this.#add(source);
    for (const read of reads) if (!this.#add(read)) break;
    for (const member of this.world.members) if (!this.#add(member)) break;
    this.changed();
  }

  /** Whether the state differs from what it was at `begin`. */
  changed(): boolean {
    const watched = this.#watched, states = this.#states;
    states.length = watched.length;
    for (let i = 0; i < watched.length; i++) {
      const { version } = watched[i];
      states[i] = version ? version() : watched[i].contents(this.slots / SLOTS_EACH);
    }
    return this.#snapshot.update(states);
  }

  /** Says whether there is room for more. */
  #add(candidate: unknown): boolean {
    const watched = this.#watched, member = candidate as Member;
    // One that comes again is only walked twice, so only the first few are looked for.
    const known = watched.lastIndexOf(member, 8) >= 0;
    if (!known && this.world.members.has(member)) watched.push(member);
    return SLOTS_EACH * watched.length < this.slots;
  }
}
