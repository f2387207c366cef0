/** A request that is wrong before anything runs. The command line answers it with exit status 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** A failure outside the program, such as a missing file, whose message says all there is. */
export class HostError extends Error {
  override name = "HostError";
}

/** Whether an error's message says all there is, so that it needs no stack. */
export function isPlain(error: unknown): error is UsageError | HostError {
  return error instanceof UsageError || error instanceof HostError;
}

/** Each way that a stack may spell the toolkit's root. A bundle has none. */
const ROOTS = spellingsOf(import.meta.url?.match(/^(.*\/)errors\/mistake\.[jt]s$/)?.[1]);

/** A URL in Deno's stacks is percent-encoded if the module was just compiled, and else decoded. */
function spellingsOf(url: string | undefined): string[] {
  if (url === undefined) return [];
  try {
    return [url, decodeURIComponent(url)];
  } catch {
    // A server's address may have a bare "%" in it.
    return [url];
  }
}

/** Matches the start of a path from the toolkit's root, if the file is the toolkit's own. */
export const TOOLKIT_FILE =
  /^(deps|errors|host|input|math|measure|model|platform|scheduler|sound|view)\/|^(instance|mod|run|simulation|wiring)\.[jt]s\b/;

const isFrame = (line: string): boolean => /^\s+at /.test(line);

function isOurs(frame: string): boolean {
  if (!isFrame(frame)) return false;
  if (/\/rxjs\/|\((<anonymous>|ext:|node:)/.test(frame)) return true;
  return ROOTS.some((root) => TOOLKIT_FILE.test(frame.split(root)[1] ?? ""));
}

/** Drops Glowworm's and RxJS's frames from a stack, so that it starts at the user's line. */
export function pointAtUser<E extends Error>(error: E): E {
  const lines = error.stack?.split("\n").filter((line) => !isOurs(line)) ?? [];
  if (lines.some(isFrame)) Reflect.set(error, "stack", lines.join("\n"));
  return error;
}

/** A program's error message, with a hint added where the JavaScript engine's message lacks the cause. */
export function explained({ name, message }: Error): string {
  if (name !== "TypeError" || !/private (member|field)/i.test(message)) return message;
  return `${message}. If this object came from select, or through an operator that holds ` +
    "values, it is a copy, and a copy has no #private fields.";
}

/** The error for a mistake in a program: the call, then what is wrong and how to mend it. */
export function mistake(call: string, problem: string): Error {
  return pointAtUser(errorWithFrames(200, `${call}: ${problem}`));
}

/** The user's line may be beyond the usual ten frames, above all under a long pipe of operators. */
function errorWithFrames(frames: number, message?: string): Error {
  const limit = Reflect.get(Error, "stackTraceLimit");
  Reflect.set(Error, "stackTraceLimit", frames);
  const error = new Error(message);
  Reflect.set(Error, "stackTraceLimit", limit);
  return error;
}

/** A value as it should appear in a message: short, and with strings in quotes. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
  }
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise";
  const keys = Object.keys(value);
  const listed = keys.length > 6 ? [...keys.slice(0, 6), "..."] : keys;
  return keys.length > 0 ? `an object { ${listed.join(", ")} }` : "an object";
}

/** A count with separators, for messages. */
export function count(n: number): string {
  return n.toLocaleString("en-US");
}

/** Where the user made a call, for a mistake that is found only after their callback has returned. */
export class Origin {
  readonly #made = errorWithFrames(20);

  /** The user's file and line. Undefined in a bundle, as on a page. */
  get place(): string | undefined {
    const frames = ROOTS.length > 0 ? this.#made.stack?.split("\n") : [];
    const frame = frames?.find((line) => isFrame(line) && !isOurs(line));
    return frame?.match(/(\w+:\/\/.*:\d+):\d+\)?$/)?.[1];
  }

  /** The error for a mistake, with a stack that points here. */
  error(call: string, problem: string): Error {
    return this.#pointHere(mistake(call, problem));
  }

  /** Runs `check`, and has its error point here. */
  blame(check: () => void): void {
    try {
      check();
    } catch (error) {
      throw this.#pointHere(error as Error);
    }
  }

  #pointHere(error: Error): Error {
    const frames = pointAtUser(this.#made).stack?.replace(/^Error\n/, "");
    Reflect.set(error, "stack", `${error}\n${frames}`);
    return error;
  }
}
