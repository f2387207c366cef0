import type { Run } from "../../run.ts";
import { checksum } from "./checksum.ts";
import { type Entry, FORMAT, type Header, type RecordingData, VERSION } from "./format.ts";

/** The JavaScript engine that is running, for messages. */
export function engineName(): string {
  const { userAgent } = navigator;
  const [name] = userAgent.match(/(Deno|Firefox|Chrome|Version)\/[\d.]+/) ?? [userAgent];
  return name.replace("Version", "Safari");
}

/**
 * Writes the entries of a run from tick 0 on: each input, a checksum each second, and any error.
 */
export class Recorder {
  readonly header: Header;
  #checkpointAt = -1;

  constructor(private readonly run: Run, private readonly write: (entry: Entry) => void) {
    const { title, rate } = run.simulation.options, { seed, options, saved } = run;
    const params = run.params.firstValues();
    this.header = {
      format: FORMAT,
      version: VERSION,
      title,
      rate,
      seed,
      params,
      engine: engineName(),
      ...options.nativeMath ? { math: "engine" } : {},
      ...saved.first.size > 0 ? { saved: Object.fromEntries(saved.first) } : {},
    };
    run.input.onApply = (input) => write({ tick: run.tick, input });
    run.afterTick.add(() => run.tick % Math.ceil(rate) === 0 && this.checkpoint());
  }

  /** Writes a checksum of the present tick, unless it has one. */
  checkpoint(): void {
    const entry = this.finalEntry();
    this.#checkpointAt = this.run.tick;
    if (entry) this.write(entry);
  }

  /** The entry that a recording needs in order to end here. */
  finalEntry(): Entry | undefined {
    const { tick, failure } = this.run;
    if (failure) return { tick, error: failure.message };
    return tick === this.#checkpointAt ? undefined : { tick, checksum: checksum(this.run) };
  }
}

/** Records a run in memory. The function that it returns gives the recording so far. */
export function recordInMemory(run: Run): () => RecordingData {
  const entries: Entry[] = [], recorder = new Recorder(run, (entry) => entries.push(entry));
  const soFar = (): RecordingData => {
    const last = recorder.finalEntry();
    return { header: recorder.header, entries: last ? [...entries, last] : [...entries] };
  };
  let final: RecordingData | undefined;
  recorder.checkpoint();
  run.beforeDisposal.add(() => final = soFar());
  return () => final ?? soFar();
}
