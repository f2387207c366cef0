import { Snapshot } from "./snapshot.ts";

/** What the watch needs of a model, a population, a network or a grid. */
interface Watched {
  readonly kind: string;
  readonly version?: () => unknown;
  contents(): unknown;
}

const stateOf = (member: Watched): unknown => member.version ? member.version() : member.contents();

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
  readonly #snapshots = new WeakMap<Member, Snapshot>();
  #watched: Map<Member, Snapshot> | undefined;

  constructor(private readonly members: ReadonlySet<Member>) {}

  /** Calls `read`, and returns a member that it has changed. An inner call leaves that to the outer. */
  during(read: () => void): Member | undefined {
    if (this.#watched) return void read();
    const watched = this.#watched = new Map<Member, Snapshot>();
    try {
      for (const member of this.members) if (member.kind === "model") this.include(member);
      read();
    } finally {
      this.#watched = undefined;
    }
    for (const [member, snapshot] of watched) if (snapshot.update(stateOf(member))) return member;
  }

  include(source: unknown): void {
    const member = source as Member, watched = this.#watched;
    if (!watched || watched.has(member) || !this.members.has(member)) return;
    let snapshot = this.#snapshots.get(member);
    if (!snapshot) this.#snapshots.set(member, snapshot = new Snapshot(undefined));
    watched.set(member, snapshot);
    snapshot.update(stateOf(member));
  }
}
