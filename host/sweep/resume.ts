// Taking up the rows that an earlier sweep left. A run is reused only if its rows are whole and
// unedited, and come from the same settings, code and data.

import { Buffer } from "node:buffer";
import { count, UsageError } from "../../errors/mistake.ts";
import { cell, lineOf, textIn, type Value } from "../csv/cells.ts";
import { firstLine } from "../files.ts";
import type { Ending } from "../length.ts";
import { type Columns, valueIn } from "./columns.ts";
import { type Hasher, type Hashes, subjectOf, UNKNOWN } from "./inputs.ts";
import type { Reports } from "./reports.ts";
import type { Results } from "./results.ts";
import { isBlank, rowsOf, SEPARATORS, spelled } from "./spreadsheet.ts";
import { Digest, haveSameSettings, parseStamp, type Stamp } from "./stamp.ts";

/** What a sweep's rows must agree with. */
interface Expected {
  columns: Columns;
  mark: string;
  runs: number;
  /** Whether a run belongs to this shard. */
  isOurs(run: number): boolean;
  hasher: Hasher;
}

/** What was taken up. */
interface Reused {
  /** The last of its runs, which was made after the most others. */
  last?: { run: number; digest: string };
  /** What those runs read. */
  inputs: Hashes;
}

const plain = (name: string): string => name.trim().toLowerCase();

/** The separator of a sweep's file. Any other file is refused. */
function separatorOf(results: Results, header: string): string {
  const refuse = (why: string) =>
    new UsageError(
      `${results.name} ${why}. It was left as it is: choose another file, or move it.`,
    );
  const line = plain(firstLine(results.path)).replaceAll('"', "");
  if (plain(header).replaceAll('"', "").startsWith(line)) return ",";
  for (const separator of SEPARATORS) {
    const names = line.split(separator).map(plain), at = names.indexOf("error");
    if (!names.includes("run") || at < 0 || !names.includes("sweep")) continue;
    if (names.includes("ended")) return separator;
    throw refuse(
      "is from a sweep of Glowworm 0.1.0, whose seeds gave other runs, so its rows cannot be reused",
    );
  }
  throw refuse("does not begin with the header of a sweep, in UTF-8");
}

/** A row's values, with what a spreadsheet does to numbers and booleans undone. */
function valuesOf(cells: string[], columns: Columns): Value[] {
  return cells.map((cell, n) => {
    if (columns.isText(n) || cell[0] === "'") return textIn(cell);
    const value = valueIn(cell);
    return typeof value === "string" ? spelled(cell) ?? value : value;
  });
}

/** Copies the runs that can be reused from an earlier file to the new one, row by row. */
class Resumption {
  readonly reused: Reused = { inputs: {} };
  /** Why some of the earlier file is not in the new one. */
  reason: string | undefined;
  /** How many runs have rows that do not match their digest. */
  #edited = 0;
  /** The run that is being copied. */
  #run: { first: Value[]; last: Value[]; stamp: Stamp; digest: Digest; start: number } | undefined;
  /** Whether its rows so far all have the same head and tail. */
  #agrees = true;
  /** Rows that are not yet written, and their size. */
  #text = "";
  #bytes = 0;

  constructor(
    private readonly results: Results,
    private readonly reports: Reports,
    private readonly expected: Expected,
  ) {}

  read(rows: Iterator<string[]> & Iterable<string[]>): void {
    const { columns, columns: { header }, mark } = this.expected, { name } = this.results;
    const first: string[] = rows.next().value ?? [];
    const fits = header.every((column, n) => plain(first[n] ?? "") === plain(cell(column))) &&
      isBlank(first.slice(header.length));
    let broken = 0, endsBroken = false;
    for (const cells of rows) {
      const stamp = parseStamp(cells.findLast((cell) => cell.trim() !== ""));
      endsBroken = !stamp || !fits || !isBlank(cells.slice(header.length));
      if (stamp && stamp.mark !== mark) {
        this.reason = haveSameSettings(stamp.mark, mark)
          ? `The program or its data has changed since rows of ${name} were made.`
          : `${name} has rows of a sweep with other settings.`;
      } else if (endsBroken || cells.length < header.length) broken++;
      else this.#add(valuesOf(cells.slice(0, header.length), columns), stamp!);
    }
    // A kill can cut the last row short, and with it the last run of a series or a table.
    if (!this.#close() && columns.tail > columns.body) this.#edited--;
    this.#flush();
    if (!fits && broken > 0) this.reason ??= `${name} no longer has the columns of this sweep.`;
    const lost = this.#edited + broken - +(endsBroken && fits);
    if (lost > 0) {
      this.reason ??= `${name} has been edited or damaged, in ${count(lost)} of its runs.`;
    }
    this.#checkInputs();
  }

  #add(values: Value[], stamp: Stamp): void {
    const { body, tail } = this.expected.columns;
    if (this.#run && this.#run.first[0] !== values[0]) this.#close();
    const start = this.results.end + this.#bytes;
    const run = this.#run ??= { first: values, last: values, stamp, digest: new Digest(), start };
    this.#agrees &&= values.every((value, n) =>
      n >= body && n < tail || Object.is(value, run.first[n])
    );
    run.last = values;
    run.digest.add(values, body, tail);
    const line = lineOf(values);
    this.#text += line;
    if ((this.#bytes += Buffer.byteLength(line)) > 1 << 18) this.#flush();
  }

  /** Keeps or drops the run that was being copied, and says whether its rows were sound. */
  #close(): boolean {
    if (!this.#run) return true;
    const { first, last, stamp, digest, start } = this.#run, { results, reports, reused } = this;
    const { columns, isOurs } = this.expected, run = first[0] as number;
    digest.add(first, 0, columns.body);
    digest.add(first, columns.tail, first.length - 1);
    const sound = this.#agrees && digest.text === stamp.digest;
    [this.#run, this.#agrees] = [undefined, true];
    if (!sound) this.#edited++;
    else if (!isOurs(run)) {
      throw new UsageError(
        `${results.name} is from another shard of this sweep. It was left as it is: give each ` +
          "shard its own file.",
      );
    }
    const [ticks, ended] = first.slice(-4) as [number, Ending];
    // A run that failed is tried again, since the cause may have been the machine's.
    if (!sound || ended === "error" || reports.get(run)) {
      this.#flush();
      results.rollBack(start);
      return sound;
    }
    results.note(run, start, results.end + this.#bytes - start);
    reports.set(run, { ticks, ended, values: columns.reports.map((column) => last[column]) });
    reused.last = { run, digest: stamp.digest };
    for (const [name, hash] of Object.entries(stamp.inputs ?? {})) {
      reused.inputs[name] = (reused.inputs[name] ?? hash) === hash ? hash : "mixed";
    }
    return true;
  }

  /** What one run read may have been kept for others, so a change in it counts against all. */
  #checkInputs(): void {
    const { results, reused } = this;
    for (const [input, hash] of Object.entries(reused.inputs)) {
      if (hash !== UNKNOWN && hash === this.expected.hasher.of(input)) continue;
      const changed = hash === UNKNOWN ? "may have changed" : "has changed";
      this.reason = `The rows of ${results.name} depend on ${subjectOf(input)}, which ${changed}.`;
      results.clear();
      this.reports.clear();
      [reused.last, reused.inputs] = [undefined, {}];
      return;
    }
  }

  #flush(): void {
    this.results.write(this.#text);
    [this.#text, this.#bytes] = ["", 0];
  }
}

/** Begins a sweep's file with all that can be reused of what it held, and reports those runs. */
export function resume(results: Results, reports: Reports, expected: Expected): Reused {
  const header = lineOf(expected.columns.header), separator = separatorOf(results, header);
  const resumption = new Resumption(results, reports, expected);
  results.begin(header, expected.runs, (old) => {
    resumption.read(rowsOf(old, results.name, separator));
    return resumption.reason;
  });
  return resumption.reused;
}
