// Stored recordings hold checksums, so what goes into one, and in which order, is part of the format.

import type { Run } from "../../run.ts";
import type { Member } from "../../model/world.ts";
import { digest } from "./digest.ts";

/** How many models have a digest each. Those after them share one, to keep a recording small. */
const MAX_SEPARATE = 64;

/** The parts of a run that come before its models in a checksum, as a message names them. */
const SHARED_PARTS = ["parameters", "measures", "random numbers"];

export function sharedParts({ params, series, randomState }: Run): unknown[] {
  return [
    Array.from(params.all.values(), (param) => param.value),
    [...series.latest.values()],
    randomState,
  ];
}

/** The members of the run, in the groups that get one digest each. */
function groupsOf(run: Run): Member[][] {
  const members = [...run.members], rest = members.splice(MAX_SEPARATE);
  const groups = members.map((member) => [member]);
  return rest.length > 0 ? [...groups, rest] : groups;
}

const stateOf = (member: Member): unknown => member.version ? member.version() : member.contents();

/** The checksum of a run's present state. Versions 2 and 3 have the same. */
export function checksum(run: Run): string {
  // A `version` function is the program's own code, and needs the run's Math.
  return run.enter(() => {
    const shared = sharedParts(run), groups = groupsOf(run).map((group) => group.map(stateOf));
    return [...shared, ...groups].map((part) => digest(part)).join(" ");
  });
}

/** How two checksums differ. */
export interface Difference {
  /** The first model that differs, followed by any that share its digest. */
  members: Member[];
  /** What differs besides, or instead, in words. */
  others: string[];
}

/** Compares a run's present checksum with a recorded one. */
export function differenceOf(run: Run, present: string, recorded: string): Difference {
  const ours = present.split(" "), theirs = recorded.split(" ");
  const others = SHARED_PARTS.filter((_, i) => ours[i] !== theirs[i]);
  const differing = groupsOf(run)
    .filter((_, i) => ours[SHARED_PARTS.length + i] !== theirs[SHARED_PARTS.length + i]);
  // The camera is made first, but moves last, and often only follows.
  const members = differing.find(([{ kind }]) => kind !== "camera") ?? differing[0] ?? [];
  const more = differing.length - 1;
  if (ours.length !== theirs.length) others.unshift("number of models");
  else if (more > 0) others.unshift(more === 1 ? "1 other model" : `${more} other models`);
  return { members, others };
}
