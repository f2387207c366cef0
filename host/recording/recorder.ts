import type { Run } from "../../run.ts";
import { checksum } from "./checksum.ts";
import { type Entry, FORMAT, type Header, type RecordingData, VERSION } from "./format.ts";

/** The JavaScript engine that is running, for messages. */
export function engineName(): string {
  const { userAgent } = navigator;
  const [name] = userAgent.match(/(Deno|Firefox|Chrome|Version)\/[\d.]+/) ?? [userAgent];
  return name.replace("Version", "Safari");
}

/** The header for a run that is at tick 0. */
export function headerOf({ simulation, seed, params, options, saved }: Run): Header {
  return {
    format: FORMAT,
    version: VERSION,
    title: simulation.options.title,
    rate: simulation.options.rate,
    seed,
    params: params.firstValues(),
    engine: engineName(),
    ...options.nativeMath ? { math: "engine" } : {},
    ...saved.first.size > 0 ? { saved: Object.fromEntries(saved.first) } : {},
  };
}

/**
 * Writes the entries of a run from tick 0 on: each input, a checksum each second, and its end.
 * Returns a function that gives the entry, if any, that would end the recording at the present tick.
 */
export function writeEntries(run: Run, write: (entry: Entry) => void): () => Entry[] {
  const period = Math.ceil(run.simulation.options.rate);
  let checkedAt = -1, ended = false;
  const ending = (): Entry[] => {
    const { tick, failure } = run;
    if (ended) return [];
    if (failure) return [{ tick, error: failure.message }];
    return tick === checkedAt ? [] : [{ tick, checksum: checksum(run) }];
  };
  const checkpoint = (): void => {
    for (const entry of ending()) write(entry);
    checkedAt = run.tick;
  };
  checkpoint();
  run.input.onApply = (input) => write({ tick: run.tick, input });
  run.afterTick.add(() => run.tick % period === 0 && checkpoint());
  run.beforeDisposal.add(checkpoint).add(() => ended = true);
  return ending;
}

/** Records a run in memory. The function that it returns gives the recording so far. */
export function recordInMemory(run: Run): () => RecordingData {
  const header = headerOf(run), entries: Entry[] = [];
  const ending = writeEntries(run, (entry) => entries.push(entry));
  return () => ({ header, entries: [...entries, ...ending()] });
}
