// What becomes of the rows that are already in a sweep's file. Only `--resume` reuses them.

import { count, UsageError } from "../../errors/mistake.ts";
import { commandLine } from "../cli/shell.ts";
import { moveAside, shortPath } from "../files.ts";
import type { Job } from "./plan/design.ts";
import { replayed } from "./plan/fit.ts";
import type { Study } from "./plan/study.ts";
import type { ResultsFile } from "./results/file.ts";
import { readStored, rewrite, type Stored, type StoredRun } from "./results/stored.ts";

/** The study as far as its stored runs show it. Only a fit has more runs then than at its start. */
function caughtUp(study: Study, { runs }: Stored): Study {
  return replayed(study, (run) => runs.get(run)?.report);
}

/** Whether a stored run has the values of its try, as far as a spreadsheet keeps their digits. */
function isTryOf({ design, method }: Study, { run, params }: StoredRun): boolean {
  const values = design.valuesOf(design.combinationOf(run));
  return design.names.every((name, n) => {
    const stored = params[method.declarations.params.findIndex((param) => param.name === name)];
    return Math.fround(Number(stored)) === Math.fround(Number(values[n]));
  });
}

/** Why the stored runs are not runs of this study, if they are not. The code is not compared. */
function mismatchOf({ otherSettings, runs }: Stored, study: Study): string | undefined {
  if (otherSettings) return "it holds a sweep with other settings";
  const ours = new Set(study.runs), hasOthers = runs.keys().some((run) => !ours.has(run));
  if (!study.search) return hasOthers ? "it holds runs of another shard" : undefined;
  if (hasOthers || !runs.values().every((run) => isTryOf(study, run))) {
    return "it holds tries that this fit does not make";
  }
}

/** Some of a study's runs, in words. How many a fit has is known only at its end. */
export function runsDone(done: number, { runs, search }: Study): string {
  return `${count(done)}${search ? "" : ` of ${count(runs.length)}`} runs`;
}

/** Begins an empty file. Earlier rows move aside, with advice if they could be resumed. */
export function startAfresh(file: ResultsFile, study: Study, fromCode: boolean): void {
  const stored = readStored(file, study), done = stored.runs.size, known = caughtUp(study, stored);
  rewrite(file, study, { ...stored, runs: new Map() }, () => {
    if (stored.empty) return;
    const aside = shortPath(moveAside([file.path])[0]);
    if (done === 0 || done === known.runs.length || mismatchOf(stored, known)) return;
    const restore = stored.code === "other" ? "restore the code that it ran, and " : "";
    const options = fromCode
      ? `the options { resume: true, out: ${JSON.stringify(aside)} }`
      : `${commandLine(["--resume", "--out", aside])} in place of --out ${file.name}`;
    console.error(
      "%s",
      `That is an unfinished sweep with the same settings: ${runsDone(done, study)}. ` +
        `To go on with it instead, ${restore}give ${options}.`,
    );
  });
}

/** A fit goes on from its first round that lacks a run, since the later rounds depend on that. */
function dropLaterRounds(stored: Stored, { runs }: Study): void {
  const missing = runs.filter((run) => !stored.runs.has(run)).length;
  const later = [...stored.runs.keys()].filter((run) => run > runs.length);
  if (missing === 0 || later.length === 0) return;
  for (const run of later) stored.runs.delete(run);
  stored.damaged ||= missing;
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
  const stored = readStored(file, study), known = caughtUp(study, stored);
  if (study.search) dropLaterRounds(stored, known);
  const runs = [...stored.runs.values()];
  const last = runs.findLast(({ report }) => report.ended !== "error");
  const refuse = (why: string) =>
    new UsageError(
      `Cannot resume ${file.name}: ${why}. It was left as it is. A sweep that does not resume ` +
        "moves it aside and starts again.",
    );
  const mismatch = mismatchOf(stored, known);
  if (mismatch) throw refuse(mismatch);
  if (stored.code === "other") throw refuse("the program's code has changed");
  if (stored.otherColumns) throw refuse("it does not have the columns of this sweep");
  if (last && await checksumOf(known.design.job(last.run)) !== last.checksum) {
    throw refuse(`run ${last.run} now gives another result, so the data or the code has changed`);
  }
  rewrite(file, study, stored, () => {
    if (stored.damaged === 0) return;
    const why = `${file.name} has been edited or damaged, in ${
      count(stored.damaged)
    } of its runs. `;
    moveAside([file.path], why);
  });
  if (runs.length === 0) return [];
  const checked = stored.code === "same"
    ? "The settings, the code and the last stored run are the same."
    : "The settings and the last stored run are the same. Glowworm 0.2.0 wrote these rows, so " +
      "their code cannot be compared.";
  console.error("%s", `Reusing ${runsDone(runs.length, study)} from ${file.name}. ${checked}`);
  return runs;
}
