import { checkFunction, finite, notNegative, unknown, wrong } from "../errors/checks.ts";
import { mistake } from "../errors/mistake.ts";
import { refill } from "../model/change/values.ts";
import { ModelSubject } from "../model/model.ts";
import { BaseTask } from "../model/scripts/task.ts";
import type { Clock } from "../scheduler/clock.ts";
import type { Timer } from "../scheduler/timers.ts";
import { interpolate } from "./interpolate.ts";
import { type Ease, ease } from "./tween.ts";

/** Where `sim.animate` takes a value: a number, a colour or a list, or some fields of an object. */
export type Target<T> = T extends readonly unknown[] ? T
  : T extends object ? { [Key in keyof T]?: Target<T[Key]> }
  : T;

type Fields = Record<string, unknown>;

/** One value that an animation moves. */
interface Track {
  /** The keys that lead to it from the thing. For a model, the first is "value". */
  readonly path: string[];
  readonly at: (share: number) => unknown;
  readonly animation: Animation;
  /** Whether a later animation has taken it over. */
  lost: boolean;
}

const CALL = "sim.animate";

/** For each object, the latest track of each of its fields. */
const latest = new WeakMap<object, Map<string, Track>>();

const hasFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The object behind `sim.animate`. */
export class Animation extends BaseTask<void> {
  readonly #thing: Fields;
  readonly #tracks: Track[] = [];
  readonly #shareNow: () => number;
  readonly #timer: Timer | undefined;

  constructor(
    clock: Clock,
    thing: unknown,
    to: unknown,
    seconds: number,
    easing: Ease = ease.linear,
  ) {
    super(clock);
    if (typeof thing !== "object" || thing === null) {
      throw wrong(CALL, "the first argument", "an object, an agent, a model or the camera", thing);
    }
    notNegative(CALL, "seconds", seconds);
    checkFunction(CALL, "ease", easing);
    const start = clock.now;
    this.#thing = thing as Fields;
    this.#shareNow = () => {
      const time = Math.min(1, Math.max(0, (clock.now - start) / seconds));
      return finite(CALL, "what ease returns", easing(time));
    };
    if (thing instanceof ModelSubject) this.#addTracks(["value"], to);
    else if (Array.isArray(thing) || hasFields(to)) this.#addTracks([], to);
    else throw wrong(CALL, "to", "an object of the fields to move, as in { x: 100 }", to);
    if (seconds === 0) {
      this.#arrive();
      return;
    }
    this.#timer = clock.timers.once(() => this.#arrive(), 1000 * seconds);
    clock.beforeUpdates.add(this.#catchUp);
    if (clock.parent) clock.own(this);
  }

  protected cancel(): void {
    if (!this.clock.closing) this.#catchUp();
    this.#letGo();
  }

  readonly #catchUp = (): void => this.#show(this.#shareNow());

  #arrive(): void {
    this.#show(1);
    this.#letGo();
    if (!this.done) this.finish(undefined);
  }

  #letGo(): void {
    const { clock } = this;
    if (this.#timer) clock.timers.cancel(this.#timer);
    clock.beforeUpdates.delete(this.#catchUp);
    clock.disown(this);
    for (const track of this.#tracks) track.lost = true;
  }

  #addTracks(path: string[], to: unknown): void {
    const value = (): unknown => this.#follow(path), from = value();
    if (hasFields(to) && hasFields(from) && from !== to) {
      for (const key of Object.keys(to)) {
        if (!(key in (from as Fields)) && !this.#isCameraAngle(key)) {
          throw mistake(CALL, unknown("field", key, Object.keys(from as Fields)));
        }
        this.#addTracks([...path, key], to[key]);
      }
      return;
    }
    // A model may get a new state meanwhile, so a field is known by its path from the thing too.
    const names = [[this.#follow(path.slice(0, -1)), path.at(-1)], [this.#thing, path.join(".")]];
    const entries = (names as [object, string][]).map(([object, name]) => {
      if (!latest.has(object)) latest.set(object, new Map());
      return [latest.get(object)!, name] as const;
    });
    for (const [tracks, name] of entries) {
      const earlier = tracks.get(name);
      if (!earlier || earlier.lost) continue;
      earlier.animation.#catchUp();
      earlier.lost = true;
    }
    const start = value() ?? (this.#isCameraAngle(path.at(-1)!) ? 0 : undefined);
    const field = path.slice(Number(this.#thing instanceof ModelSubject)).map((key) => `.${key}`);
    const at = start === to ? () => to : interpolate(CALL, start, to, field.join(""));
    const track = { path, at, animation: this, lost: false };
    this.#tracks.push(track);
    for (const [tracks, name] of entries) tracks.set(name, track);
  }

  /** The camera's value leaves out an angle of 0. */
  #isCameraAngle(key: string): boolean {
    return key === "angle" && this.#thing instanceof ModelSubject && this.#thing.kind === "camera";
  }

  #follow(path: string[]): unknown {
    return path.reduce<unknown>((object, key) => (object as Fields)[key], this.#thing);
  }

  #show(share: number): void {
    const thing = this.#thing, model = thing instanceof ModelSubject ? thing : undefined;
    let state: unknown = model?.value, moved = false;
    for (const { path, at, lost } of this.#tracks) {
      if (lost) continue;
      moved = true;
      if (model && path.length === 1) state = at(share);
      else if (path.length === 0) refill(thing, at(share) as object, (item) => item);
      else (this.#follow(path.slice(0, -1)) as Fields)[path.at(-1)!] = at(share);
    }
    if (moved) model?.next(state);
  }
}
