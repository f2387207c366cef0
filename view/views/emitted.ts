import { AgentLink } from "../../model/agents/agent_link.ts";
import { Snapshot } from "../../model/change/snapshot.ts";
import { copy, hasContents, isSealed } from "../../model/change/values.ts";

/** A value with fewer parts than this is cheap to copy on each tick. */
const SMALL = 256;

/** How many values `value` holds, counted no further than `budget`. What is `barred` fills it. */
function sizeUpTo(value: unknown, budget: number, barred: (part: object) => boolean): number {
  if (!hasContents(value)) return 1;
  const length = (value as unknown[]).length ?? (value as Set<unknown>).size ?? 0;
  if (length >= budget || barred(value)) return budget;
  let size = 1 + length;
  const items = value instanceof Map || value instanceof Set
    ? value.values()
    : Object.values(value);
  for (const item of items) if (size < budget) size += sizeUpTo(item, budget - size, barred);
  return size;
}

/** A deep copy of a small value, or else the value itself. */
export function copyIfSmall<T>(value: T): T {
  return sizeUpTo(value, SMALL, isSealed) < SMALL ? copy(value) : value;
}

const isLive = (part: object): boolean => isSealed(part) || AgentLink.is(part);

/**
 * The latest value of a view's source, which the program may go on changing in place. A frame must
 * not depend on when it is drawn, so a small value is shown as it was in the tick of its emission.
 * A large one, or one with an agent in it, is shown as it is now.
 */
export class Emitted<T> {
  /** Whether it is shown as it is now, though nothing tells of its changes. */
  unwatched = false;
  #kept: { copy: T; tick: number } | undefined;
  #settled: boolean;

  /** A `watched` value is emitted again whenever it changes. */
  constructor(private readonly value: T, watched: boolean) {
    this.#settled = watched || !hasContents(value);
  }

  /** Call this once the tick of its emission is over. */
  keep(tick: number): void {
    if (this.#settled) return;
    this.#settled = true;
    if (sizeUpTo(this.value, SMALL, isLive) < SMALL) this.#kept = { copy: copy(this.value), tick };
    else this.unwatched = true;
  }

  /** What to draw at a tick. That is the program's own object for as long as it has not changed. */
  at(tick: number): T {
    const kept = this.#kept, { value } = this;
    return kept && kept.tick !== tick && new Snapshot(kept.copy).update(value) ? kept.copy : value;
  }
}
