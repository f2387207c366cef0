// An earlier release, taken from git, as a peer.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { remote } from "./race.ts";

/** Version 0.2.0. */
const LAST_RELEASE = "ab277b5";
/** Version 0.1.0, beside which Ark.jl was timed. Only its ticks can be raced, and not its frames. */
export const FIRST_RELEASE = "ec0c769";
/** The last commit whose Schelling had one population and `count`, as the example has now. */
const PLAIN_SCHELLING = "d98207b";

const git = (...args: string[]) =>
  execFileSync("git", args, { cwd: fileURLToPath(new URL("..", import.meta.url)), maxBuffer: 1e8 });

export function releasePeer(commit = LAST_RELEASE) {
  const folder = Deno.makeTempDirSync({ prefix: "glowworm-release-" });
  execFileSync("tar", ["-x", "-C", folder], { input: git("archive", commit) });
  if (commit === FIRST_RELEASE) {
    const schelling = String(git("show", `${PLAIN_SCHELLING}:examples/schelling.ts`));
    Deno.writeTextFileSync(
      `${folder}/examples/schelling.ts`,
      schelling.replace("people.emptyCell", "town.emptyCell"),
    );
  }
  const script = fileURLToPath(new URL("peers/release.ts", import.meta.url));
  const peer = remote(Deno.execPath(), ["run", "-A", script, folder]);
  return {
    ask: peer.ask,
    async [Symbol.asyncDispose]() {
      await peer[Symbol.asyncDispose]();
      Deno.removeSync(folder, { recursive: true });
    },
  };
}
