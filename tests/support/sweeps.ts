// Running sweeps from tests.

import { csvParseRows } from "../../deps/d3_dsv.ts";
import { parseFlags } from "../../host/cli/flags.ts";
import { ownTicks } from "../../host/length.ts";
import { requestFromFlags } from "../../host/sweep/from_flags.ts";
import { checkRequest, outputsOf } from "../../host/sweep/plan/request.ts";
import { planStudy } from "../../host/sweep/plan/study.ts";
import { describe } from "../../host/sweep/workers/describe.ts";
import { folder, launchDeno, mod } from "./system.ts";

/** Arguments may be one text with spaces. */
const words = (args) => typeof args === "string" ? args.split(" ") : args;

/** Plans the sweep that a command line asks for, in this process. */
export async function studyOf(simulation, args, codeHash = "0".repeat(16)) {
  const request = requestFromFlags(simulation, parseFlags(words(args)), { args, nth: 1 });
  if (request.out.length > 0) outputsOf(request);
  checkRequest(request);
  const program = { ...simulation.options, ticks: ownTicks(simulation), codeHash };
  const declared = (jobs, ticks, table) => describe(simulation, jobs, +ticks, table);
  return await planStudy(request, program, declared);
}

/** A temporary folder to run sweeps in, for `using`. A sweep has one worker unless it asks. */
export function lab() {
  const dir = folder();
  return Object.assign(dir, {
    launch(args, env) {
      const workers = /--(sweep|repeats|sample|design)/.test(args) ? ["--workers", "1"] : [];
      const options = { cwd: dir.path, env };
      return launchDeno(["run", "-A", "program.ts", ...workers, ...words(args)], options);
    },
    run: (args, env) => dir.launch(args, env).done,
    /** Writes the program as a whole script, with the toolkit imported. */
    script: (text, name = "program.ts") =>
      dir.write(name, `import { run, rx, save, simulation, sweep } from "${mod}";\n${text}`),
    /** The rows of a CSV file, as objects. */
    rows(name) {
      const [header, ...rows] = csvParseRows(dir.read(name));
      return rows.map((cells) => Object.fromEntries(header.map((column, n) => [column, cells[n]])));
    },
    column: (name, column) => dir.rows(name).map((row) => row[column]).join(),
  });
}

/** The body of a `setup` with a number, an awkward text, and a result that needs its seed. */
export const DICE = `const a = sim.param("a", 1), word = sim.param("odd word", "=x\\n\\"y\\"");
  sim.measure("luck", sim.model(0, (sum) => sum + a.value * sim.random.float()));
  sim.measure("word", word);`;

/** Twelve short runs of `DICE`. */
export const TWELVE = "--sweep a=0:0.3:0.1 --repeats 3 --seed 5 --ticks 20";
