import type { Run } from "../../run.ts";
import { amount } from "../../measure/units.ts";
import { FLAGS } from "./flags.ts";
import { SHORTCUTS } from "../live/player.ts";

function section(title: string, rows: string[][]): string[] {
  const width = Math.max(...rows.map(([first]) => first.length)) + 2;
  const lines = rows.map(([first, second]) => `  ${first.padEnd(width)}${second}`);
  return rows.length > 0 ? ["", `${title}:`, ...lines] : [];
}

/** The text of `--help`, with the program's own parameters. */
export function help(run: Run): string {
  const { title, description } = run.simulation.options;
  const flags = Object.entries(FLAGS).map(([name, [value, does]]) => [`--${name} ${value}`, does]);
  const params = [...run.params.all.values()]
    .map((
      { name, wanted, fallback, range },
    ) => [name, `${wanted} (default ${amount(fallback, range.unit)})`]);
  return [
    description === title ? title : `${title}: ${description}`,
    "With no flags, it opens a window.",
    ...section("Flags", flags),
    ...section("Parameters", params),
    ...section("Keys in the window", Object.entries(SHORTCUTS)),
  ].join("\n");
}
