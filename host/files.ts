// Writing files so that a failure leaves what was there.

import { basename, dirname, join, relative, resolve } from "node:path";
import { HostError, UsageError } from "../errors/mistake.ts";

/** An `import` of `node:fs` would load its streams too, which adds a twentieth to every start. */
export const fs: typeof import("node:fs") = process.getBuiltinModule("node:fs");

/** Makes a system call, and turns its error into one line: "Cannot <action>: <reason>." */
export function failing<T>(action: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    const reason = (error as Error).message.replace(/ \(os error.*/s, "").replace(/\.?$/, ".");
    throw new HostError(`Cannot ${action}: ${reason}`, { cause: error });
  }
}

/** What is at a path, or undefined if nothing is. */
function statIfThere(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return;
    throw error;
  }
}

/** Refuses a path that no file could be written to. Returns it absolute, and with links followed. */
export function checkTarget(path: string): string {
  const folder = dirname(path);
  const stat = (name: string) => failing(`write ${path}`, () => statIfThere(name));
  if (!stat(folder)?.isDirectory) {
    throw new UsageError(`Cannot write ${path}: there is no folder ${folder}.`);
  }
  const present = stat(path);
  if (present && !present.isFile) {
    throw new UsageError(`Cannot write ${path}: it is not an ordinary file.`);
  }
  return present ? Deno.realPathSync(path) : resolve(path);
}

/** The first line of a text file, or its start if that is very long. A missing file has "". */
export function firstLine(path: string): string {
  if (!fs.existsSync(path)) return "";
  using file = failing(`read ${path}`, () => Deno.openSync(path));
  const bytes = new Uint8Array(1 << 16), read = file.readSync(bytes) ?? 0;
  return new TextDecoder().decode(bytes.subarray(0, read)).trimStart().split(/[\r\n]/, 1)[0];
}

/** A path as a message gives it: from the working folder, if it is inside that. */
export function shortPath(path: string): string {
  const short = relative(".", path);
  return short.startsWith("..") ? path : short;
}

/**
 * Renames files that would be costly to make again, and prints their new names. All get one prefix,
 * such as `old1-`, since with a suffix `part*.csv` would match the old parts too. Returns the
 * new paths.
 */
export function moveAside(paths: string[], why = ""): string[] {
  if (paths.length === 0) return [];
  let number = 1;
  const aside = (path: string): string => join(dirname(path), `old${number}-${basename(path)}`);
  while (paths.some((path) => fs.existsSync(aside(path)))) number++;
  for (const path of paths) failing(`move ${path} aside`, () => Deno.renameSync(path, aside(path)));
  const list = (names: string[]): string => names.map(shortPath).join(", ");
  console.error(`${why}Moved the earlier ${list(paths)} to ${list(paths.map(aside))}.`);
  return paths.map(aside);
}

/** A staged file that is written a piece at a time. */
interface StagedFile {
  append(data: string | Uint8Array): void;
  /** Writes over bytes that are already there, from byte `at` on. */
  overwrite(at: number, bytes: Uint8Array): void;
}

/** Writes files in a hidden folder beside their targets. `publish` renames them into place. */
export class StagedFiles implements Disposable {
  readonly #folder: string;
  readonly #targets: string[] = [];
  readonly #descriptors: number[] = [];

  constructor(beside: string) {
    this.#folder = failing(
      `write ${beside}`,
      () => Deno.makeTempDirSync({ dir: dirname(beside), prefix: ".glowworm-" }),
    );
  }

  /** The path at which to write `target`. All targets must be in one folder. */
  add(target: string): string {
    this.#targets.push(target);
    return join(this.#folder, basename(target));
  }

  write(target: string, bytes: Uint8Array): void {
    failing(`write ${target}`, () => Deno.writeFileSync(this.add(target), bytes));
  }

  /** Begins to write `target`. It stays open until `publish` or disposal. */
  open(target: string): StagedFile {
    const action = `write ${target}`,
      file = failing(action, () => fs.openSync(this.add(target), "w"));
    this.#descriptors.push(file);
    return {
      append: (data) => failing(action, () => fs.writeFileSync(file, data)),
      overwrite: (at, bytes) =>
        failing(action, () => fs.writeSync(file, bytes, 0, bytes.length, at)),
    };
  }

  /** Renames every staged file into place. */
  publish(): void {
    this.#closeAll();
    for (const target of this.#targets) {
      const stagedPath = join(this.#folder, basename(target));
      failing(`write ${target}`, () => {
        if (fs.existsSync(target)) {
          // Sync only when replacing a file, since a crash could then lose the earlier one too.
          const descriptor = fs.openSync(stagedPath, "r+");
          fs.fsyncSync(descriptor);
          fs.closeSync(descriptor);
          Deno.chmodSync(stagedPath, Deno.statSync(target).mode ?? 0o644);
        }
        Deno.renameSync(stagedPath, target);
      });
    }
  }

  [Symbol.dispose](): void {
    this.#closeAll();
    Deno.removeSync(this.#folder, { recursive: true });
  }

  #closeAll(): void {
    for (const descriptor of this.#descriptors.splice(0)) fs.closeSync(descriptor);
  }
}
