import type { Observable } from "../deps/rxjs_types.ts";
import {
  checkDeclaration,
  checkOptions,
  checkText,
  finite,
  positive,
  unknown,
  wrong,
} from "../errors/checks.ts";
import { mistake, show, UsageError } from "../errors/mistake.ts";
import type { Clock } from "../scheduler/clock.ts";
import { Signal } from "../model/signal.ts";

/** What a parameter or a measure can be. */
export type Scalar = number | boolean | string;

/** A setting that `--set`, a slider or a sweep can change. It is also a stream of its values. */
export interface Param<T extends Scalar> extends Observable<T> {
  /** Its present value. */
  readonly value: T;
  /** Changes it at once, as for a Reset. Its control on the page follows. */
  set(value: T): void;
}

/** The options of `sim.param`. */
export interface ParamOptions<T extends Scalar = Scalar> {
  /** The lowest number allowed. */
  min?: number;
  /** The highest number allowed. */
  max?: number;
  /** The step of its slider. With a whole step and a whole default, it takes only whole numbers. */
  step?: number;
  /** The only values allowed. */
  options?: readonly T[];
  /** What labels show beside its values, such as `"m/s"`. */
  unit?: string;
}

/** Whether `value` is a number, a boolean or a string. */
export function isScalar(value: unknown): value is Scalar {
  return typeof value === "number" || typeof value === "boolean" || typeof value === "string";
}

/** A value that was given for a parameter, and cannot be used. */
export class ParamError extends UsageError {
  constructor(readonly param: string, message: string) {
    super(message);
  }
}

/** The subject behind `sim.param`. */
export class ParamSubject extends Signal<Scalar> {
  /** Whether `setup` read its value, so that a change takes full effect only after a restart. */
  readBySetup = false;
  /** Its value at tick 0. */
  first: Scalar;
  readonly #owner: Params;

  constructor(
    owner: Params,
    readonly name: string,
    readonly fallback: Scalar,
    readonly range: ParamOptions,
  ) {
    super(owner.clock, fallback);
    this.#owner = owner;
    this.first = fallback;
  }

  override getValue(): Scalar {
    if (this.#owner.settingUp) this.readBySetup = true;
    return super.getValue();
  }

  override next(): void {
    throw mistake(
      "param.next",
      `${show(this.name)} is a parameter, whose control must follow it. Use param.set(value).`,
    );
  }

  set(value: Scalar): void {
    this.clock.checkChange("param.set");
    if (!this.accepts(value)) throw wrong("param.set", show(this.name), this.wanted, value);
    if (value !== this.state) this.clock.enter(() => this.publish(value));
  }

  /** Whether it takes only whole numbers. */
  get whole(): boolean {
    return Number.isInteger(this.range.step) && Number.isInteger(this.fallback);
  }

  /** The values that it accepts, in words for a message. */
  get wanted(): string {
    const { min, max, options } = this.range;
    if (options) return `one of ${options.join(", ")}`;
    if (typeof this.fallback === "boolean") return "true or false";
    if (typeof this.fallback === "string") return "text";
    const kind = this.whole ? "a whole number" : "a number";
    if (min === undefined) return max === undefined ? kind : `${kind} up to ${max}`;
    return max === undefined ? `${kind}, ${min} or more` : `${kind} from ${min} to ${max}`;
  }

  accepts(value: unknown): boolean {
    const { min = -Infinity, max = Infinity, options } = this.range;
    if (options) return options.includes(value as Scalar);
    if (typeof value !== typeof this.fallback) return false;
    if (typeof value !== "number") return true;
    return Number.isFinite(value) && value >= min && value <= max &&
      (!this.whole || Number.isInteger(value));
  }

  /** Returns `given` as a value of this parameter. Text, as from a command line, is parsed. */
  parse(given: unknown): Scalar {
    let value = given;
    if (typeof given === "string" && typeof this.fallback === "number") {
      value = given.trim() === "" ? NaN : Number(given);
    } else if (typeof this.fallback === "boolean" && (given === "true" || given === "false")) {
      value = given === "true";
    }
    if (this.accepts(value)) return value as Scalar;
    throw new ParamError(
      this.name,
      `Parameter ${show(this.name)} must be ${this.wanted}, not ${show(given)}.`,
    );
  }
}

/** The parameters of one run. */
export class Params {
  readonly all: Map<string, ParamSubject> = new Map();
  settingUp = true;

  constructor(readonly clock: Clock, private readonly given: Record<string, Scalar>) {}

  declare(name: string, fallback: Scalar, range: ParamOptions = {}): ParamSubject {
    const call = "sim.param";
    if (typeof name !== "string" || !/^[^=]+$/.test(name)) {
      throw wrong(call, "the name", 'text with no "=" in it', name);
    }
    checkDeclaration(call, name, this.all, this.settingUp);
    if (!isScalar(fallback)) {
      throw wrong(call, "the default", "a number, boolean or text", fallback);
    }
    checkOptions(call, range, ["min", "max", "step", "options", "unit"]);
    checkText(call, "unit", range.unit ?? "");
    if (range.min !== undefined) finite(call, "min", range.min);
    if (range.max !== undefined) finite(call, "max", range.max);
    if (range.step !== undefined) positive(call, "step", range.step);
    const { options = [] } = range;
    if (!Array.isArray(options) || options.some((each) => typeof each !== typeof fallback)) {
      throw wrong(call, "options", `an array of ${typeof fallback}s, like the default`, options);
    }
    const param = new ParamSubject(this, name, fallback, range);
    if (!param.accepts(fallback)) throw wrong(call, "the default", param.wanted, fallback);
    if (Object.hasOwn(this.given, name)) param.publish(param.first = param.parse(this.given[name]));
    this.all.set(name, param);
    return param;
  }

  /** Refuses any given value whose name `setup` did not declare. */
  finishSetup(): void {
    this.settingUp = false;
    for (const name of Object.keys(this.given)) this.find(name);
  }

  find(name: string): ParamSubject {
    const param = this.all.get(name);
    if (param) return param;
    throw new ParamError(name, `Cannot set ${unknown("parameter", name, [...this.all.keys()])}`);
  }

  /** Every parameter's value at tick 0. */
  firstValues(): Record<string, Scalar> {
    return Object.fromEntries([...this.all.values()].map(({ name, first }) => [name, first]));
  }
}
