import { TinyQueue } from "../../deps/tinyqueue.ts";
import { checkOptions, finite, whole, wrong } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import type { Clock } from "../../scheduler/clock.ts";
import { noteRead, type Source } from "../../scheduler/reads.ts";
import { currentZone } from "../../scheduler/zone.ts";
import type { Timer } from "../../scheduler/timers.ts";
import { Opaque } from "../change/values.ts";
import { type Claim, runningScript } from "./script.ts";
import { BaseTask, type Task } from "./task.ts";

/** The options of `resource.take`. */
export interface TakeOptions {
  /** Lower ones are served first, and equal ones in the order of arrival. The default is 0. */
  priority?: number;
  /** The seconds after which it leaves the queue. The default is `Infinity`. */
  patience?: number;
}

/** A fixed number of servers, and a queue for them. */
export interface Resource {
  /** How many servers it has. */
  readonly capacity: number;
  /** How many servers are taken. */
  readonly busy: number;
  /** How many are in the queue. */
  readonly waiting: number;
  /** Asks for a server. Yield the result to wait for one: it gives whether one was got. */
  take(options?: TakeOptions): Task<boolean>;
  /** Hands on the server that this script took, or else one that a script kept when it ended. */
  release(): void;
}

/** One call of `take`. Its result is true once it has a server. */
class Request extends BaseTask<boolean> implements Claim {
  /** Whether the script that made it has ended, or it had none. */
  orphaned = false;
  #patience: Timer | undefined;

  constructor(clock: Clock, readonly resource: Servers, readonly priority: number) {
    super(clock);
  }

  giveUpAfter(seconds: number): void {
    this.#patience = this.clock.timers.once(() => this.stop(), 1000 * seconds);
  }

  grant(): void {
    this.#patience?.owner.cancel(this.#patience);
    this.finish(true);
  }

  abandon(stopped: boolean): void {
    if (!stopped) {
      this.orphaned = true;
      if (this.result) this.resource.orphans++;
    } else if (this.result) this.resource.handOn();
    else this.stop();
  }

  protected cancel(): void {
    this.#patience?.owner.cancel(this.#patience);
    this.resource.leave();
  }

  protected override finish(result: boolean | undefined): void {
    super.finish(result ?? false);
  }
}

const first = (a: Request, b: Request): number => a.priority - b.priority || a.id - b.id;

/** The object behind `sim.resource`. */
export class Servers extends Opaque implements Resource, Source {
  revision = 0;
  /** How many busy servers no script holds. */
  orphans = 0;
  #busy = 0;
  #waiting = 0;
  /** Those that have left stay in it, until they come to the front or are over half of it. */
  #queue: TinyQueue<Request> = new TinyQueue([], first);

  constructor(private readonly clock: Clock, readonly capacity: number) {
    super();
    if (capacity !== Infinity) whole("sim.resource", "capacity", capacity);
  }

  get busy(): number {
    noteRead(this);
    return this.#busy;
  }

  get waiting(): number {
    noteRead(this);
    return this.#waiting;
  }

  take(options?: TakeOptions): Task<boolean> {
    const call = "resource.take",
      priority = options?.priority ?? 0,
      patience = options?.patience ?? Infinity;
    this.clock.checkChange(call);
    if (options !== undefined) checkOptions(call, options, ["priority", "patience"]);
    if (typeof patience !== "number" || !(patience >= 0)) {
      throw wrong(call, "patience", "0 or more", patience);
    }
    // Patience runs on the time of the scene that asks.
    const clock = this.clock.isRunning ? currentZone() as Clock : this.clock;
    const request = new Request(clock, this, finite(call, "priority", priority));
    const holder = runningScript()?.holder;
    if (!holder) request.orphaned = true;
    else holder.claims = holder.claims ? [...holder.claims.filter(isOpen), request] : [request];
    this.revision++;
    if (this.#busy < this.capacity) this.#serve(request);
    else {
      this.#waiting++;
      this.#queue.push(request);
      if (patience === 0) request.stop();
      else if (patience < Infinity) request.giveUpAfter(patience);
    }
    return request;
  }

  release(): void {
    const call = "resource.release", claims = (runningScript()?.holder.claims ?? []) as Request[];
    this.clock.checkChange(call);
    const at = claims.findIndex(({ resource, result }) => resource === this && result);
    if (at >= 0) {
      claims[at] = claims[claims.length - 1];
      claims.pop();
    } else if (this.orphans > 0) this.orphans--;
    else {
      throw mistake(
        call,
        "this script holds no server to release. Release only after take gave true: " +
          "if (yield* desk.take()) { …; desk.release(); }",
      );
    }
    this.clock.enter(() => this.handOn());
  }

  /** Frees a server, and gives it to the first in the queue. */
  handOn(): void {
    this.revision++;
    this.#busy--;
    while (this.#queue.peek()?.done) this.#queue.pop();
    if (this.#waiting === 0) return;
    this.#waiting--;
    this.#serve(this.#queue.pop()!);
  }

  /** Is called when a request has left the queue unserved. */
  leave(): void {
    this.revision++;
    if (this.#queue.length <= 2 * --this.#waiting + 64) return;
    this.#queue = new TinyQueue(this.#queue.data.filter(({ done }) => !done), first);
  }

  #serve(request: Request): void {
    this.#busy++;
    if (request.orphaned) this.orphans++;
    request.grant();
  }
}

/** Whether a claim still waits for a server, or holds one. */
const isOpen = (claim: Claim): boolean => (claim as Request).result !== false;
