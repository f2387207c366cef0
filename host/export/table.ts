import { UsageError } from "../../errors/mistake.ts";
import { firstLine, moveAside } from "../files.ts";
import { tabulate } from "../csv/sampler.ts";
import type { Sink, SinkOptions } from "./sink.ts";

/** The measures, or a table of agents, as CSV. */
export function table({ run, staged, path, sampling }: SinkOptions): Sink {
  if (run.series.latest.size === 0 && sampling.table === undefined) {
    throw new UsageError(
      "This program has no measures to write. Name one with sim.measure(name, source).",
    );
  }
  const file = staged.open(path);
  let text = "";
  const flush = (): void => {
    file.append(text);
    text = "";
  };
  const write = (line: string): void => {
    text += line;
    if (text.length > 1 << 16) flush();
  };
  const end = tabulate(run, write, sampling);
  return {
    finish() {
      end();
      flush();
    },
    beforePublish() {
      // Only the table of one run is cheap to make again. A sweep, or the user's own data, is not.
      if (!/^tick,time,|^$/.test(firstLine(path))) moveAside([path]);
    },
  };
}
