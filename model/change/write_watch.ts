import { Snapshot } from "./snapshot.ts";

/** What the watch needs of a model, a population, a network or a grid. */
interface Watched {
  readonly kind: string;
  exposed(): unknown;
}

/** The end of the message for a reader that has changed a member. */
export function changedInPlace({ kind }: Watched): string {
  return `changed a ${kind} in place, so the run would depend on when it is looked at. ` +
    "Change it in an update, or work on a copy, as from toSorted.";
}

/**
 * Notices changes in place by readers that not every run calls, such as draw functions. It watches
 * every model, and each population, network and grid from the moment that a reader reads it.
 */
export class WriteWatch<Member extends Watched> {
  /** They are kept from one frame to the next, so that comparing makes no garbage. */
  readonly #snapshots = new WeakMap<Member, { snapshot: Snapshot; call: number }>();
  /** What the call of `during` that is under way watches, and how many calls there have been. */
  #watched: Member[] | undefined;
  #calls = 0;

  constructor(private readonly members: ReadonlySet<Member>) {}

  /** Calls `read`, and returns a member that it has changed. An inner call leaves that to the outer. */
  during(read: () => void): Member | undefined {
    if (this.#watched) return void read();
    const watched: Member[] = this.#watched = [];
    this.#calls++;
    try {
      for (const member of this.members) if (member.kind === "model") this.#watch(member, watched);
      read();
    } finally {
      this.#watched = undefined;
    }
    return watched.find((member) => this.#snapshots.get(member)!.snapshot.update(member.exposed()));
  }

  include(source: unknown): void {
    const member = source as Member, watched = this.#watched;
    if (!watched || member.kind === "model" || !this.members.has(member)) return;
    if (this.#snapshots.get(member)?.call !== this.#calls) this.#watch(member, watched);
  }

  #watch(member: Member, watched: Member[]): void {
    const state = member.exposed();
    if (state === undefined) return;
    let kept = this.#snapshots.get(member);
    if (kept) kept.snapshot.update(state);
    else this.#snapshots.set(member, kept = { snapshot: new Snapshot(state), call: 0 });
    kept.call = this.#calls;
    watched.push(member);
  }
}
