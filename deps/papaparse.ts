import papa from "npm:papaparse@5.7.1";

/** Splits CSV into rows of cells. Unlike d3-dsv, it reports a quote that is out of place. */
export const parseCsv: (
  text: string,
  options: { delimiter: string; newline: "\n"; preview?: number },
) => { data: string[][]; errors: { row: number }[] } = papa.parse;
