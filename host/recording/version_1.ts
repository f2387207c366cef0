// How recordings of version 1, from release 0.1.0, differ from later ones.

import type { HostOptions, Run } from "../../run.ts";
import { sharedParts } from "./checksum.ts";
import { digest } from "./digest.ts";
import type { Header } from "./format.ts";

/** The seed that `scramble` of math/seeds.ts turns into `bits`. */
export function unscramble(bits: number): number {
  bits = Math.imul(bits ^ bits >>> 16, 0x7ed1b41d);
  bits = Math.imul(bits ^ bits >>> 13 ^ bits >>> 26, 0xa5cb9243);
  return (bits ^ bits >>> 16) >>> 0;
}

/** Whether a recording is of version 1, or was recorded again or branched from one. */
export function beganInVersion1({ version, math }: Header): boolean {
  return version === 1 || math === "engine";
}

/** The options that start such a run as release 0.1.0 did. Any other run needs none. */
export function version1Options(header: Header): HostOptions {
  if (!beganInVersion1(header)) return {};
  // Version 1 gave its seed to the generator unscrambled.
  return { nativeMath: true, seed: header.version === 1 ? unscramble(header.seed) : header.seed };
}

/** One digest of the whole state. It ignores a model's `version`, and reads NaNs by their bits. */
export function version1Checksum(run: Run): string {
  return run.enter(() => {
    const shared = sharedParts(run), members = Array.from(run.members, (each) => each.contents());
    return digest([members, ...shared], { rawNaNs: true });
  });
}

/** Why such a run may diverge. `engines` names the two JavaScript engines, if they differ. */
export function version1Causes(engines: string): string {
  return "This run was begun with Glowworm 0.1.0. Likely causes: a changed program, " +
    "a fault of that release which has since been mended (see CHANGELOG.md), Math.random, " +
    `the wall clock, or another JavaScript engine${engines}.`;
}
