// A worker is a process that loads the user's program, and then does what its sweep asks.

import { Buffer } from "node:buffer";
import { openSync } from "node:fs";
import { basename, join } from "node:path";
import { unknown } from "../../../errors/checks.ts";
import { isPlain, UsageError } from "../../../errors/mistake.ts";
import type { Simulation } from "../../../simulation.ts";
import { ownTicks } from "../../length.ts";
import { Columns } from "../plan/columns.ts";
import type { Job } from "../plan/design.ts";
import { hashOfSimulation, type Program } from "../plan/program.ts";
import type { Method } from "../plan/study.ts";
import { linesOf, writeAll } from "../results/streams.ts";
import { watchCode } from "./code_hash.ts";
import { describe } from "./describe.ts";
import type { Assignment, Reply, Services } from "./protocol.ts";
import { RowBuffer } from "./row_buffer.ts";
import { SweepRun } from "./run.ts";
import { setStandIn } from "./stand_in.ts";

/** What a worker loads. It is imported, because the npm package holds only imported modules. */
export const WORKER: string = import.meta.url;

function servicesFor(simulation: Simulation, { folder, name }: Assignment): Services {
  const open = (kind: string): Deno.FsFile =>
    Deno.openSync(join(folder, `${name}.${kind}`), { append: true });
  const rows = open("rows"), outcomes = open("outcomes");
  const buffer = new RowBuffer(openSync(join(folder, `${name}.buffer`), "a+"));
  let method: Method, columns: Columns;
  const perform = async (job: Job, traceLimit?: number): Promise<SweepRun> => {
    const run = new SweepRun(job, method, columns, buffer.add);
    await run.perform(simulation, traceLimit);
    const { outcome, head, tail } = run.close();
    for (const bodies of buffer.take()) {
      const bytes = Buffer.from(head + bodies.join(tail + head) + tail);
      writeAll(rows, bytes);
      outcome.bytes += bytes.length;
    }
    writeAll(outcomes, Buffer.from(`${JSON.stringify(outcome)}\n`));
    return run;
  };
  return {
    describe: (jobs, ticks, table) => describe(simulation, jobs, Number(ticks), table),
    configure(given) {
      method = given;
      columns = new Columns(given);
    },
    async perform(jobs) {
      for (const job of jobs) await perform(job);
    },
    trace: async (job) => (await perform(job, Infinity)).trace,
    async repeat(job, limit = Infinity) {
      const run = new SweepRun(job, method, columns);
      const ended = await run.perform(simulation, limit);
      return { trace: run.trace, checksum: ended ? run.close().checksum : undefined };
    },
  };
}

function programOf(simulation: Simulation, codeHash: string): Program {
  const { title, rate, seed } = simulation.options, ticks = ownTicks(simulation)?.toString();
  return { simulationHash: hashOfSimulation(simulation), codeHash, title, rate, seed, ticks };
}

/**
 * The sweep holds a lock for as long as it lives. A thread waits for that lock, so that a worker
 * ends when its sweep is killed, even in the middle of a run that never would. Ctrl-C is left to
 * the sweep.
 */
function endWithTheSweep(folder: string): void {
  const code = `Deno.addSignalListener("SIGINT", () => {});
    try {
      await Deno.openSync(${JSON.stringify(join(folder, "lock"))}).lock();
    } catch {
      // The sweep has gone already, and another worker has removed its folder.
    }
    await Deno.remove(${JSON.stringify(folder)}, { recursive: true }).catch(() => {});
    Deno.kill(Deno.pid, "SIGKILL");`;
  new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
}

async function replyTo(work: () => unknown): Promise<Reply> {
  try {
    return { result: await work() ?? null };
  } catch (error) {
    const { message = String(error), stack, name } = Object(error) as Error;
    return isPlain(error) ? { message, kind: name } : { message, stack };
  }
}

/** Answers the sweep's requests until its stdin closes. `find` gives the simulation, or throws. */
async function serve(
  find: () => Simulation,
  assignment: Assignment,
  hashCode: () => Promise<string>,
): Promise<never> {
  const send = (reply: Reply): void =>
    writeAll(Deno.stdout, Buffer.from(`${assignment.token}${JSON.stringify(reply)}\n`));
  let services: Services;
  endWithTheSweep(assignment.folder);
  // The sweep hides all output before the first token, which the user has seen already.
  writeAll(Deno.stderr, Buffer.from(`${assignment.token}\n`));
  send(
    await replyTo(async () => {
      const simulation = find();
      services = servicesFor(simulation, assignment);
      return programOf(simulation, await hashCode());
    }),
  );
  for await (const line of linesOf(Deno.stdin.readable)) {
    const [name, args] = JSON.parse(line);
    send(await replyTo(() => Reflect.apply(services[name as keyof Services], undefined, args)));
  }
  Deno.exit();
}

/** Chooses among the simulations that a module exports and those that it gave to `run`. */
function choose(
  exports: Record<string, unknown>,
  ran: Simulation[],
  module: string,
  name: string | undefined,
): Simulation {
  const names = Object.keys(exports).filter((each) => {
    const { setup, options } = Object(exports[each]);
    return typeof setup === "function" && options;
  });
  const chosen = name ?? (names.includes("default") ? "default" : undefined);
  if (chosen !== undefined) {
    if (names.includes(chosen)) return exports[chosen] as Simulation;
    throw new UsageError(`sweep: ${basename(module)} has an ${unknown("simulation", name, names)}`);
  }
  const all = [...new Set([...names.map((each) => exports[each] as Simulation), ...ran])];
  if (all.length === 1) return all[0];
  throw new UsageError(
    all.length === 0
      ? `sweep: ${basename(module)} exports no simulation.`
      : `sweep: ${basename(module)} has ${all.length} simulations. Export the one to sweep, and ` +
        `name it with the option simulation${names.length > 0 ? `: ${names.join(", ")}` : ""}.`,
  );
}

/** Makes this process a worker. It is called before the user's program is loaded. */
export async function becomeWorker(assignment: Assignment): Promise<void> {
  const { target } = assignment, hashCode = watchCode(target.module);
  if ("nth" in target) {
    let calls = 0;
    return setStandIn({
      async run(simulation, args) {
        const same = JSON.stringify(args) === JSON.stringify(target.args);
        if (same && ++calls === target.nth) await serve(() => simulation, assignment, hashCode);
      },
      sweep: () => Promise.resolve([]),
    });
  }
  const ran: Simulation[] = [];
  const refuse = (): never => {
    throw new UsageError(
      `sweep: each worker imports ${basename(target.module)}, which then calls sweep again. ` +
        "Put that call under if (import.meta.main).",
    );
  };
  setStandIn({
    run: (simulation) => Promise.resolve(void ran.push(simulation)),
    sweep: () => serve(refuse, assignment, hashCode),
  });
  const exports = await import(target.module);
  await serve(() => choose(exports, ran, target.module, target.name), assignment, hashCode);
}
