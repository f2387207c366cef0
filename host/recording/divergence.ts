// The messages of a replay that has diverged from its recording.

import { HostError } from "../../errors/mistake.ts";
import type { Member } from "../../model/world.ts";
import type { Difference } from "./checksum.ts";
import type { Header } from "./format.ts";
import { engineName } from "./recorder.ts";
import { beganInVersion1, version1Causes } from "./version_1.ts";

const MENDED_SINCE_VERSION_2 = "This recording was made with Glowworm 0.2.0, and faults have " +
  "since been mended that can change a run: in pipes of a model, sim.stop() inside an event, " +
  "tweens, integrate, slide and bounce on agents with bouncing edges, noise far from the " +
  "origin, reset() of a state with arrow functions, a stream shared at the top of a module, and " +
  "how often a measure with a summary is called (see CHANGELOG.md). To see the run as it was, " +
  "replay it with 0.2.0.";

function nameOf({ kind, origin: { place } }: Member): string {
  if (kind === "camera") return "the camera";
  return place ? `the ${kind} made at ${place}` : `a ${kind}`;
}

/** Says what differs, beginning with the first model that does. */
export function describe({ members: [first, ...rest], others }: Difference): string {
  const list = new Intl.ListFormat("en-GB").format(others);
  if (!first) return `it differs in its ${list}`;
  const name = nameOf(first);
  const which = rest.length > 0 ? `${name}, or one made after it` : name;
  return `the first to differ is ${which}${list && `. It also differs in its ${list}`}`;
}

function likelyCauses(header: Header): string {
  const here = engineName(), moved = header.engine !== here;
  const engines = moved ? ` (it was recorded in ${header.engine}; this is ${here})` : "";
  if (beganInVersion1(header)) return version1Causes(engines);
  const lead = header.version === 2
    ? `${MENDED_SINCE_VERSION_2} Other likely causes`
    : "Likely causes";
  return `${lead}: a changed program; the wall clock (Date.now, setTimeout, or a physics ` +
    "engine in a model with no version); localStorage in place of sim.saved; " +
    "Math.random outside setup; or, on another JavaScript " +
    `engine${engines}, ** in place of Math.pow, or Math.sin and the like outside setup.`;
}

/** The error for a replay that differs at `tick`, and last matched at `agreed` (-1 for never). */
export function diverged(header: Header, tick: number, agreed: number, what: string): HostError {
  const since = agreed < 0 ? "" : ` (it still agreed at tick ${agreed})`;
  return new HostError(
    `The replay diverged by tick ${tick}${since}: ${what}. ${likelyCauses(header)}`,
  );
}
