import { Observable, Subject, type Subscriber, type Subscription } from "../deps/rxjs.ts";
import { checkFunction } from "../errors/checks.ts";
import { ALLOWS_DUPLICATES, READ_ONLY } from "./listeners.ts";
import { Reader } from "./reader.ts";
import type { Source } from "../scheduler/reads.ts";
import { Snapshot } from "./change/snapshot.ts";
import { copy } from "./change/values.ts";
import type { Settling, World } from "./world.ts";

/** For each stream from `select`, a function that works out its present value and emits nothing. */
export const presentValues: WeakMap<object, () => unknown> = new WeakMap();

/** A stream of copies of `part(value)`, each time that changes, for whatever reason. */
export function select<T, Part>(
  world: World,
  source: Observable<T> & Source & { readonly value: T },
  part: (value: T) => Part,
): Observable<Part> {
  checkFunction("select", "its argument", part);
  const id = Reader.nextId(world);
  const stream = new Observable<Part>((subscriber) => {
    const reader = new Reader(world, "a select function", id);
    return new Selection(world, reader, source, part).start(subscriber);
  });
  presentValues.set(stream, () => part(source.value));
  return stream;
}

/**
 * One subscription to a `select`. Its function may read plain variables and agents' fields, which
 * cannot be watched, so it is also called again after any of the program's code has run.
 */
class Selection<T, Part> implements Settling {
  readonly #parts = new Subject<Part>();
  readonly #last = new Snapshot(Symbol("nothing yet"));
  #value!: T;
  #readOnly = false;
  #checkedAt = -1;
  #emittedAt = -1;
  /** The latest tick in which it emitted, though no source that it had read had changed. */
  #untrackedChangeAt = -1;

  constructor(
    private readonly world: World,
    private readonly reader: Reader,
    private readonly source: Observable<T> & Source,
    private readonly part: (value: T) => Part,
  ) {}

  start(subscriber: Subscriber<Part>): Subscription {
    const { world } = this, parts = this.#parts;
    this.#readOnly = READ_ONLY.has(subscriber);
    world.clock.checkCaller("subscribe");
    parts.subscribe(subscriber);
    world.selections.add(this);
    subscriber.add(() => void world.selections.delete(this));
    return world.clock.enter(() =>
      READ_ONLY.on(ALLOWS_DUPLICATES.on(this.source)).subscribe({
        next: (value) => {
          this.#value = value;
          this.#check();
        },
        error: (error) => parts.error(error),
        complete: () => parts.complete(),
      })
    );
  }

  settle(): boolean {
    if (this.reader.outdated) return this.#check();
    const { activity, count } = this.world.clock.scheduler;
    if (this.#checkedAt === activity) return false;
    // A function that makes a new shape or reads the wall clock differs on every call.
    const mayAlwaysDiffer = this.#last.hasIdentities || this.#untrackedChangeAt === count;
    if (mayAlwaysDiffer && this.#emittedAt === count) return false;
    if (!this.#check()) return false;
    this.#untrackedChangeAt = count;
    return true;
  }

  #check(): boolean {
    const { clock } = this.world;
    this.#checkedAt = clock.scheduler.activity;
    const result = this.reader.call(this.source.revision, this.#read);
    if ("error" in result) this.#parts.error(result.error);
    if ("error" in result || !this.#last.update(result.part)) return false;
    this.#emittedAt = clock.scheduler.count;
    if (!this.#readOnly) clock.scheduler.activity++;
    this.#parts.next(copy(result.part));
    clock.scheduler.throwIfFailed();
    return true;
  }

  /** An error belongs to the stream, where `catchError` can take it. */
  readonly #read = (): { part: Part } | { error: unknown } => {
    const { part } = this;
    try {
      return { part: part(this.#value) };
    } catch (error) {
      return { error };
    }
  };
}
