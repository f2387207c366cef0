// A sweep's figure: its charts on one sheet, under a title and over a caption.

import { LIMITS } from "../../../errors/limits.ts";
import { count, UsageError } from "../../../errors/mistake.ts";
import { simulation } from "../../../simulation.ts";
import { loadGraphics } from "../../../platform/graphics.ts";
import { drawGraph } from "../../../view/chart/draw.ts";
import type { Graph } from "../../../view/chart/graph.ts";
import type { Pen } from "../../../view/draw/pen.ts";
import { exportTo } from "../../export/export.ts";
import { Session } from "../../session.ts";
import type { Results } from "../results/reports.ts";
import { graphsOf, MOST_SETTINGS, type Tallies } from "./panels.ts";
import { Tally } from "./statistics.ts";
import type { Study } from "../plan/study.ts";
import { lengthsOf, tallyOf } from "./summary.ts";

const MARGIN = 28, GAP = 32, HEADING = 36, LINE = 18, INK = "#1d211a";

/** The most charts in a figure, and about the most points on the line of a series. */
const MOST_CHARTS = 80, MOST_POINTS = 500;

/** Refuses, before any run, a figure that could not be made. */
export async function checkFigure(study: Study): Promise<void> {
  const { combinations } = study.design;
  if (study.method.every !== undefined && combinations > MOST_SETTINGS) {
    throw new UsageError(
      `A figure of series can show ${MOST_SETTINGS} combinations, not ${count(combinations)}.`,
    );
  }
  const charts = graphsOf(study, () => []).length;
  if (charts > MOST_CHARTS) {
    throw new UsageError(
      `That figure would have ${count(charts)} charts, and the limit is ${MOST_CHARTS}.`,
    );
  }
  await loadGraphics();
}

/**
 * Each measure over time, read from the file. A run that has stopped counts with its last values,
 * since a mean of only the runs that last longest would mislead.
 */
function seriesOf({ study, file, reports }: Results): Tallies {
  const { design, columns, method, program } = study;
  const longest = reports.all().reduce((most, { ticks }) => Math.max(most, ticks), 0);
  const stride = method.every! * Math.max(1, Math.ceil(longest / method.every! / MOST_POINTS));
  const ticks = Array.from(
    { length: Math.ceil(longest / stride) + 1 },
    (_, n) => Math.min(n * stride, longest),
  );
  const all = Array.from(
    { length: design.combinations },
    () =>
      columns.measures.map(() =>
        ticks.map((tick) => ({ time: tick / program.rate, tally: new Tally() }))
      ),
  );
  for (const cells of file.rows().drop(1)) {
    const run = Number(cells[0]), tick = Number(cells[columns.body]), report = reports.get(run)!;
    if (report.ended === "error" || tick % stride !== 0 && tick < report.ticks) continue;
    const from = Math.ceil(tick / stride), to = tick === report.ticks ? ticks.length : from + 1;
    all[design.combinationOf(run)].forEach((points, measure) => {
      // The body begins with the tick and the time.
      const column = columns.body + 2 + measure;
      const value = columns.valueAt(column, cells[column]);
      for (let n = from; n < to; n++) points[n].tally.add(value);
    });
  }
  return (combination, measure) => all[combination][measure];
}

function captionOf({ study, reports }: Results): string[] {
  const { design, length, method } = study, all = reports.all(), { ticks, ended } = lengthsOf(all);
  const fixed = Object.entries(design.fixed).map(([name, value]) => `${name} = ${value}`);
  const cut = length.byDefault && all.some(({ ended }) => ended === "length");
  const whole = reports.size === design.runs;
  const repeats = `${whole ? "" : "up to "}${count(design.repeats)}`;
  return [
    design.repeats > 1
      ? `Means of ${repeats} runs, with their 95% confidence intervals.`
      : "One run for each point.",
    fixed.length > 0 && `With ${fixed.join(", ")}.`,
    ticks !== "" && `Runs took ${ticks} ticks. Ended by: ${ended}.`,
    cut && "That length is the default, which the program did not choose.",
    method.every !== undefined && all.some(({ ended }) => ended === "stop") &&
    "A run that has stopped counts with its last values.",
    reports.failures > 0 && "Runs that failed are left out.",
    !whole && `This is one shard, with ${count(reports.size)} of ${count(design.runs)} runs.`,
  ].filter((line) => line !== false);
}

/** Lays graphs out in rows. */
function sheetOf(title: string, graphs: Graph[], caption: string[]) {
  const columns = Math.min(4, Math.max(1, Math.ceil(Math.sqrt(graphs.length))));
  const [width, height] = columns === 1 ? [640, 400] : [480, 320];
  const foot = MARGIN + HEADING + Math.ceil(graphs.length / columns) * (height + GAP) - GAP / 2;
  const size = {
    width: 2 * MARGIN + columns * (width + GAP) - GAP,
    height: foot + caption.length * LINE + MARGIN,
  };
  const draw = (pen: Pen): void => {
    const text = { fill: INK, align: "left", baseline: "top" } as const;
    pen.text(title, MARGIN, MARGIN, { ...text, size: 18, font: "bold sans-serif" });
    graphs.forEach((graph, n) => {
      const x = MARGIN + n % columns * (width + GAP) + width / 2;
      const y = MARGIN + HEADING + Math.floor(n / columns) * (height + GAP) + height / 2;
      drawGraph(pen, graph, { x, y, width, height }, { ink: INK });
    });
    caption.forEach((line, n) =>
      pen.text(line, MARGIN, foot + n * LINE, { ...text, size: 12, opacity: 0.7 })
    );
  };
  return simulation({ title, ...size }, (sim) => void sim.view(draw, { space: "screen" }));
}

/** Writes the figure of a finished sweep to each of the paths. */
export async function writeFigures(results: Results, paths: string[]): Promise<void> {
  const { study, reports } = results;
  const tallies: Tallies = study.method.every !== undefined
    ? seriesOf(results)
    : (combination, measure) => {
      const some = reports.of(study.design.runsOf(combination));
      return some.length > 0 ? [{ tally: tallyOf(some, measure) }] : [];
    };
  const graphs = graphsOf(study, tallies)
    .filter(({ traces }) => traces.some(({ y }) => y.some(Number.isFinite)));
  const caption = captionOf(results);
  if (graphs.length === 0) caption.unshift("No measure has a number to draw.");
  const sheet = sheetOf(study.program.title, graphs, caption);
  for (const path of paths) {
    const doubled = /\.png$/i.test(path) && 2 * sheet.options.height <= LIMITS.side;
    using session = new Session(sheet, { ticks: 0 });
    await exportTo(session, path, { scale: doubled ? 2 : 1 });
  }
}
