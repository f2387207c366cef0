// A figure's charts and words on one sheet, in the columns of a journal.

import { extname } from "node:path";
import { LIMITS } from "../../../errors/limits.ts";
import { type Simulation, simulation } from "../../../simulation.ts";
import { drawGraph } from "../../../view/chart/draw.ts";
import { BOLD, linesOf, widthOf } from "../../../view/chart/text.ts";
import type { Pen } from "../../../view/draw/pen.ts";
import { exportTo } from "../../export/export.ts";
import { Session } from "../../session.ts";
import { drawHeatMap } from "./heat_map.ts";
import type { Panel } from "./panels.ts";

/** In pixels. When a column is 85 mm wide, a chart's text is about 8 points high. */
const COLUMN = 400, MARGIN = 8, CHART_HEIGHT = 270, GAP = 16;

/** What makes a column 85 mm wide: in SVG at 96 pixels an inch, in PDF at 72, and otherwise at 360. */
const SCALES: Record<string, number> = { ".svg": 0.8, ".pdf": 0.6 }, PIXEL_SCALE = 3;

const INK = "#1a1a1a";

/** All that a figure shows. The subtitle and the footer may be empty. */
export interface Sheet {
  title: string;
  subtitle: string;
  panels: Panel[];
  footer: string;
}

/** Up to three charts share one column, and up to eight the two columns of a page. */
const columnsFor = (charts: number): number =>
  charts <= 3 ? 1 : charts <= 8 ? 2 : charts <= 15 ? 3 : 4;

/** A paragraph across the sheet, and its height. */
function paragraphOf(text: string, width: number, size: number, bold = false) {
  const weight = bold ? BOLD : 1,
    lines = linesOf(text, weight * size, width),
    spacing = 1.35 * size;
  const style = { fill: INK, align: "left", font: bold ? "bold sans-serif" : undefined } as const;
  const draw = (pen: Pen, top: number): void =>
    lines.forEach((line, n) => {
      const fitted = Math.min(size, width / widthOf(line, weight));
      pen.text(line, MARGIN, top + (n + 0.5) * spacing, { ...style, size: fitted });
    });
  return { draw, height: lines.length * spacing };
}

/** Letters the charts, so that a paper's text can refer to each. */
function lettered(panels: Panel[]): Panel[] {
  if (panels.length === 1 || panels.length > 26) return panels;
  return panels.map((panel, n) => ({
    ...panel,
    title: `(${(10 + n).toString(36)}) ${panel.title}`,
  }));
}

function pictureOf(sheet: Sheet): Simulation {
  const { panels } = sheet, columns = columnsFor(panels.length), width = columns * COLUMN;
  const title = paragraphOf(sheet.title, width - 2 * MARGIN, 15, true);
  const subtitle = paragraphOf(sheet.subtitle, width - 2 * MARGIN, 12);
  const footer = paragraphOf(sheet.footer, width - 2 * MARGIN, 12);
  const top = MARGIN + title.height + subtitle.height, row = CHART_HEIGHT + GAP;
  const foot = top + Math.ceil(panels.length / columns) * row;
  const draw = (pen: Pen): void => {
    title.draw(pen, MARGIN);
    subtitle.draw(pen, MARGIN + title.height);
    lettered(panels).forEach((panel, n) => {
      const x = (n % columns + 0.5) * COLUMN, y = top + (Math.floor(n / columns) + 0.5) * row;
      const box = { x, y, width: COLUMN - 2 * MARGIN, height: CHART_HEIGHT };
      if ("cells" in panel) drawHeatMap(pen, panel, box, INK);
      else drawGraph(pen, panel, box, { ink: INK });
    });
    footer.draw(pen, foot);
  };
  const height = Math.ceil(foot + (sheet.footer ? footer.height + MARGIN : 0));
  const options = { title: sheet.title || "Figure", width, height };
  return simulation(options, (sim) => void sim.view(draw, { space: "screen" }));
}

export async function writeSheet(sheet: Sheet, paths: string[]): Promise<void> {
  const picture = pictureOf(sheet), largest = Math.floor(LIMITS.side / picture.options.height);
  for (const path of paths) {
    const scale = SCALES[extname(path).toLowerCase()] ?? Math.min(PIXEL_SCALE, largest);
    using session = new Session(picture, { ticks: 0 });
    await exportTo(session, path, { scale });
  }
}
