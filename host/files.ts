// Writing files so that a failure leaves what was there.

import { closeSync, existsSync, fsyncSync, openSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { HostError, UsageError } from "../errors/mistake.ts";

/** Runs a call of the system, and turns its error into one line that says what could not be done. */
export function failing<T>(action: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    const reason = (error as Error).message.replace(/ \(os error.*/s, "").replace(/\.?$/, ".");
    throw new HostError(`Cannot ${action}: ${reason}`, { cause: error });
  }
}

/** Refuses a path that no file could be written to. Returns it absolute, and with links followed. */
export function checkTarget(path: string): string {
  const folder = dirname(path),
    exists = (name: string) =>
      failing(`write ${path}`, () => {
        try {
          return Deno.statSync(name);
        } catch (error) {
          if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
            return;
          }
          throw error;
        }
      });
  if (!exists(folder)?.isDirectory) {
    throw new UsageError(`Cannot write ${path}: there is no folder ${folder}.`);
  }
  const present = exists(path);
  if (present && !present.isFile) {
    throw new UsageError(`Cannot write ${path}: it is not an ordinary file.`);
  }
  return present ? Deno.realPathSync(path) : resolve(path);
}

/** A hidden folder beside a file's place, where it is made. Only a finished file gets its name. */
export class Drafts implements Disposable {
  readonly #folder: string;
  readonly #targets: string[] = [];

  constructor(readonly beside: string) {
    this.#folder = failing(
      `write ${beside}`,
      () => Deno.makeTempDirSync({ dir: dirname(beside), prefix: ".glowworm-" }),
    );
  }

  /** The path at which to make `target`, which must be in the same folder as `beside`. */
  add(target: string): string {
    this.#targets.push(target);
    return join(this.#folder, basename(target));
  }

  write(target: string, bytes: Uint8Array): void {
    failing(`write ${target}`, () => Deno.writeFileSync(this.add(target), bytes));
  }

  /** Moves every draft to its place. */
  publish(): void {
    for (const target of this.#targets) {
      const draft = join(this.#folder, basename(target));
      failing(`write ${target}`, () => {
        if (existsSync(target)) {
          // Only a file that replaces another is worth the wait for the disk.
          const descriptor = openSync(draft, "r+");
          fsyncSync(descriptor);
          closeSync(descriptor);
          Deno.chmodSync(draft, Deno.statSync(target).mode ?? 0o644);
        }
        Deno.renameSync(draft, target);
      });
    }
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#folder, { recursive: true });
  }
}
