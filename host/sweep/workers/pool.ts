import { join } from "node:path";
import { HostError } from "../../../errors/mistake.ts";
import { failing } from "../../files.ts";
import type { Target } from "../plan/program.ts";
import { WorkerProcess } from "./worker_process.ts";

/** The workers of a sweep, and the temporary folder that they share. */
export class Pool implements AsyncDisposable {
  readonly folder: string;
  /** Held while the sweep lives. Workers end when it is released. */
  readonly #lock: Deno.FsFile;
  readonly #all: WorkerProcess[] = [];
  readonly #idle: WorkerProcess[];
  /** What the first worker loaded, as JSON. */
  #program: string | undefined;
  #disposed = false;

  /** Starts `size` workers at once, so that they load side by side. */
  constructor(private readonly target: Target, readonly size: number) {
    for (const name of ["read", "write", "run"] as const) {
      if (Deno.permissions.requestSync({ name }).state === "granted") continue;
      throw new HostError("A sweep runs in several processes. Run it with -A, or -RW --allow-run.");
    }
    this.folder = failing(
      "make a temporary folder",
      () => Deno.realPathSync(Deno.makeTempDirSync({ prefix: "glowworm-" })),
    );
    this.#lock = Deno.createSync(join(this.folder, "lock"));
    this.#lock.lockSync(true);
    this.#idle = Array.from({ length: size }, () => this.#start());
  }

  /** An idle worker, or else a new one. It has loaded the same program as the others. */
  async acquire(): Promise<WorkerProcess> {
    const worker = this.#idle.shift() ?? this.#start();
    const program = JSON.stringify(await worker.ready);
    if (program === (this.#program ??= program)) return worker;
    throw new HostError(
      "The workers of this sweep did not all load the same program. Its code changed while the " +
        "sweep ran, or it makes its simulation differently each time.",
    );
  }

  release(worker: WorkerProcess): void {
    this.#idle.unshift(worker);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#disposed = true;
    await Promise.all(this.#all.map((worker) => worker[Symbol.asyncDispose]()));
    this.#lock.close();
    Deno.removeSync(this.folder, { recursive: true });
  }

  #start(): WorkerProcess {
    if (this.#disposed) throw new HostError("The sweep has ended.");
    const { target, folder } = this, name = `worker${this.#all.length}`;
    const worker = new WorkerProcess({ target, folder, name, token: crypto.randomUUID() });
    this.#all.push(worker);
    return worker;
  }
}
