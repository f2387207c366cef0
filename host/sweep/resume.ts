// What becomes of the rows that are already in a sweep's file. Only `--resume` reuses them.

import { count, UsageError } from "../../errors/mistake.ts";
import { commandLine } from "../cli/shell.ts";
import { moveAside, shortPath } from "../files.ts";
import type { Job } from "./plan/design.ts";
import type { Study } from "./plan/study.ts";
import type { ResultsFile } from "./results/file.ts";
import { readStored, rewrite, type Stored, type StoredRun } from "./results/stored.ts";

/** Why the stored runs are not runs of this study, if they are not. The code is not compared. */
function mismatchOf({ otherSettings, runs }: Stored, study: Study): string | undefined {
  if (otherSettings) return "it holds a sweep with other settings";
  const ours = new Set(study.runs);
  return runs.keys().every((run) => ours.has(run)) ? undefined : "it holds runs of another shard";
}

/** Begins an empty file. Earlier rows move aside, with advice if they could be resumed. */
export function startAfresh(file: ResultsFile, study: Study, fromCode: boolean): void {
  const stored = readStored(file, study), done = stored.runs.size, all = study.runs.length;
  rewrite(file, study, { ...stored, runs: new Map() }, () => {
    if (stored.empty) return;
    const aside = shortPath(moveAside([file.path])[0]);
    if (done === 0 || done === all || mismatchOf(stored, study)) return;
    const restore = stored.code === "other" ? "restore the code that it ran, and " : "";
    const options = fromCode
      ? `the options { resume: true, out: ${JSON.stringify(aside)} }`
      : `${commandLine(["--resume", "--out", aside])} in place of --out ${file.name}`;
    console.error(
      "%s",
      `That is an unfinished sweep with the same settings: ${count(done)} of ${count(all)} runs. ` +
        `To go on with it instead, ${restore}give ${options}.`,
    );
  });
}

/**
 * Keeps the stored runs in the file and returns them, or else throws and leaves the file as it is.
 * `checksumOf` runs a job again.
 */
export async function resume(
  file: ResultsFile,
  study: Study,
  checksumOf: (job: Job) => Promise<string | undefined>,
): Promise<StoredRun[]> {
  const stored = readStored(file, study), runs = [...stored.runs.values()], last = runs.at(-1);
  const refuse = (why: string) =>
    new UsageError(
      `Cannot resume ${file.name}: ${why}. It was left as it is. A sweep that does not resume ` +
        "moves it aside and starts again.",
    );
  const mismatch = mismatchOf(stored, study);
  if (mismatch) throw refuse(mismatch);
  if (stored.code === "other") throw refuse("the program's code has changed");
  if (stored.otherColumns) throw refuse("it does not have the columns of this sweep");
  if (last && await checksumOf(study.design.job(last.run)) !== last.checksum) {
    throw refuse(`run ${last.run} now gives another result, so the data or the code has changed`);
  }
  rewrite(file, study, stored, () => {
    if (stored.damaged === 0) return;
    const why = `${file.name} has been edited or damaged, in ${
      count(stored.damaged)
    } of its runs. `;
    moveAside([file.path], why);
  });
  if (!last) return [];
  const checked = stored.code === "same"
    ? "The settings, the code and the last stored run are the same."
    : "The settings and the last stored run are the same. Glowworm 0.2.0 wrote these rows, so " +
      "their code cannot be compared.";
  const reused = `${count(runs.length)} of ${count(study.runs.length)} runs`;
  console.error("%s", `Reusing ${reused} from ${file.name}. ${checked}`);
  return runs;
}
