import { closeSync, openSync, writeFileSync } from "node:fs";
import { UsageError } from "../../errors/mistake.ts";
import { tabulate } from "../csv.ts";
import { failing } from "../files.ts";
import type { Order, Sink } from "./sink.ts";

/** The measures as CSV: a row for each tick, from tick 0. */
export function table({ engine, drafts, path }: Order): Sink {
  if (engine.series.latest.size === 0) {
    throw new UsageError(
      "This program has no measures to write. Name one with sim.measure(name, stream).",
    );
  }
  const file = failing(`write ${path}`, () => openSync(drafts.add(path), "w"));
  let text = "";
  const flush = (): void => {
    failing(`write ${path}`, () => writeFileSync(file, text));
    text = "";
  };
  tabulate(engine, (line) => (text += line).length > 1 << 16 && flush());
  return { finish: flush, close: () => closeSync(file) };
}
