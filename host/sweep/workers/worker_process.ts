import { Buffer } from "node:buffer";
import { join } from "node:path";
import { HostError, UsageError } from "../../../errors/mistake.ts";
import { failing } from "../../files.ts";
import { Interrupted } from "../../cli/interrupt.ts";
import type { Program } from "../plan/program.ts";
import type { Assignment, Outcome, Reply, Services } from "./protocol.ts";
import { linesOf, writeAll } from "../results/streams.ts";
import { WORKER } from "./worker.ts";

/** How long a program may take to load before a message says what the sweep is waiting for. */
const SLOW_START_MS = 120_000;

/** How V8 begins its report when it has no memory left. */
const OUT_OF_MEMORY = /^<--- Last few GCs|^# Fatal .*(out of memory|invalid size|OOM)/;

/** A worker's process has ended while it was needed. The message says how. */
export class WorkerCrashed extends HostError {}

/** Flags that give a worker each kind of permission that this process has in full. */
function permissionFlags(): string[] {
  return ["read", "write", "net", "env", "sys", "run", "ffi", "import"].filter((name) =>
    Deno.permissions.querySync({ name } as Deno.PermissionDescriptor).state === "granted"
  ).map((name) => `--allow-${name}`);
}

/** Starts a worker's process, and talks to it. */
export class WorkerProcess implements AsyncDisposable {
  /** Resolves when the worker has found its simulation. */
  readonly ready: Promise<Program>;
  /** The file to which the worker appends the rows of its runs. */
  readonly rows: Deno.FsFile;
  readonly #outcomes: Deno.FsFile;
  readonly #child: Deno.ChildProcess;
  readonly #requests: WritableStreamDefaultWriter<Uint8Array>;
  readonly #replies: AsyncGenerator<string>;
  readonly #stderrEnded: Promise<void>;
  readonly #token: string;
  #started = false;
  /** The last of what the worker printed on stderr while it loaded the program. */
  #startupErrors = "";
  #outOfMemory = false;
  /** How many bytes of each file have been collected. */
  #collected = { rows: 0, outcomes: 0 };
  #ending: Promise<void> | undefined;

  constructor(assignment: Assignment) {
    const { folder, name, target, token } = assignment;
    const pathOf = (kind: string): string => join(folder, `${name}.${kind}`);
    const open = (kind: string) =>
      Deno.openSync(pathOf(kind), { read: true, write: true, create: true });
    Deno.writeTextFileSync(
      pathOf("js"),
      // Deno also preloads this in each thread that the worker starts.
      `if (!("WorkerGlobalScope" in globalThis)) {
        await (await import(${JSON.stringify(WORKER)})).becomeWorker(${JSON.stringify(assignment)});
      }`,
    );
    const flags = ["--quiet", "--no-prompt", ...permissionFlags(), "--preload", pathOf("js")];
    this.#child = failing("start a worker of the sweep", () =>
      new Deno.Command(Deno.execPath(), {
        args: ["run", ...flags, target.module, ...Deno.args],
        stdin: "piped",
        stdout: "piped",
        stderr: "piped",
      }).spawn());
    this.rows = open("rows");
    this.#outcomes = open("outcomes");
    this.#token = token;
    this.#requests = this.#child.stdin.getWriter();
    this.#replies = linesOf(this.#child.stdout);
    this.#stderrEnded = this.#forwardStderr();
    this.ready = this.#start();
    // A worker that turns out not to be needed is never waited for.
    this.ready.catch(() => {});
  }

  async ask<Name extends keyof Services>(
    name: Name,
    ...args: Parameters<Services[Name]>
  ): Promise<Awaited<ReturnType<Services[Name]>>> {
    // JSON would turn a last argument that is undefined into null.
    const given = args.filter((each) => each !== undefined);
    // If this fails then the worker has ended, which the wait for its reply finds out.
    this.#requests.write(Buffer.from(`${JSON.stringify([name, given])}\n`)).catch(() => {});
    return await this.#reply() as Awaited<ReturnType<Services[Name]>>;
  }

  /** The runs that have finished since the last call, and the offset of their rows in `rows`. */
  collect(): { outcomes: Outcome[]; at: number } {
    const collected = this.#collected, at = collected.rows;
    const bytes = Buffer.allocUnsafe(this.#outcomes.statSync().size - collected.outcomes);
    this.#outcomes.seekSync(collected.outcomes, Deno.SeekMode.Start);
    const read = bytes.subarray(0, this.#outcomes.readSync(bytes) ?? 0);
    const whole = read.lastIndexOf("\n") + 1, lines = read.toString("utf8", 0, whole).split("\n");
    const outcomes = lines.slice(0, -1).map((line): Outcome => JSON.parse(line));
    collected.outcomes += whole;
    for (const { bytes } of outcomes) collected.rows += bytes;
    return { outcomes, at };
  }

  /** Empties the worker's files. Call it only when the worker is idle, and after `collect`. */
  clear(): void {
    this.rows.truncateSync();
    this.#outcomes.truncateSync();
    this.#collected = { rows: 0, outcomes: 0 };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#ending ??= this.#end();
  }

  async #end(): Promise<void> {
    try {
      this.#child.kill("SIGKILL");
    } catch {
      // It has ended already.
    }
    await Promise.all([this.#child.status, this.#stderrEnded, this.#replies.return(undefined)]);
    await this.#requests.close().catch(() => {});
    this.rows.close();
    this.#outcomes.close();
  }

  async #start(): Promise<Program> {
    const timer = setTimeout(
      () => console.error("A worker is still loading the program. Is it waiting for input?"),
      SLOW_START_MS,
    );
    try {
      const program = await this.#reply() as Program;
      this.#started = true;
      return program;
    } catch (error) {
      if (!(error instanceof WorkerCrashed)) throw error;
      throw new HostError(
        "A sweep loads the program again in each worker, and there it did not reach its " +
          `simulation.${this.#startupErrors.trimEnd()}`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  /** Waits for the next message. What runs print meanwhile goes to this process's stdout. */
  async #reply(): Promise<unknown> {
    for (let next; !(next = await this.#replies.next()).done;) {
      const [printed, message] = next.value.split(this.#token);
      if (this.#started) writeAll(Deno.stdout, Buffer.from(message ? printed : `${printed}\n`));
      if (!message) continue;
      const reply: Reply = JSON.parse(message);
      if ("result" in reply) return reply.result;
      if (reply.kind) {
        throw new (reply.kind === "UsageError" ? UsageError : HostError)(reply.message);
      }
      throw Object.assign(new Error(reply.message), { stack: reply.stack });
    }
    const [{ code, signal }] = await Promise.all([this.#child.status, this.#stderrEnded]);
    if (signal === "SIGINT" || signal === "SIGTERM") throw new Interrupted("Interrupted.");
    if (this.#outOfMemory) throw new WorkerCrashed("It ran out of memory.");
    if (signal === "SIGKILL") throw new WorkerCrashed("It was killed, perhaps for lack of memory.");
    throw new WorkerCrashed(
      signal
        ? `Its process ended with ${signal}.`
        : `It ended its process, with status ${code}. To end only the run, call sim.stop().`,
    );
  }

  async #forwardStderr(): Promise<void> {
    let started = false;
    for await (const line of linesOf(this.#child.stderr)) {
      this.#outOfMemory ||= OUT_OF_MEMORY.test(line);
      if (!started) this.#startupErrors = `${this.#startupErrors}\n${line}`.slice(-2000);
      else if (!this.#outOfMemory && !/^#?$/.test(line)) console.error("%s", line);
      started ||= line.endsWith(this.#token);
    }
  }
}
