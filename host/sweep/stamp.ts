// The `sweep` column, from which a later sweep can tell whether a run's rows may be reused.

import type { Value } from "../csv/cells.ts";
import { valueIn } from "./columns.ts";
import { type Hashes, hashOf } from "./inputs.ts";

/** How many of a mark's 16 digits stand for the settings. The rest stand for the program. */
const SETTINGS_DIGITS = 6;

/** What tells one sweep's rows from any others. The letter keeps a spreadsheet from reading a number. */
export function markOf(settings: unknown, program: unknown): string {
  const [first, second] = [settings, program].map((part) => hashOf(JSON.stringify(part)));
  return `s${first.slice(0, SETTINGS_DIGITS)}${second.slice(SETTINGS_DIGITS)}`;
}

export function haveSameSettings(mark: string, other: string): boolean {
  return mark.startsWith(other.slice(0, 1 + SETTINGS_DIGITS));
}

/** What the column says of a run: the mark of its sweep, a digest of its rows, and what it read. */
export interface Stamp {
  mark: string;
  digest: string;
  inputs?: Hashes;
}

export function stampText({ mark, digest, inputs }: Stamp): string {
  return `${mark}${inputs ? `?${new URLSearchParams(inputs)}` : ""}-${digest}`;
}

export function parseStamp(cell = ""): Stamp | undefined {
  const [, mark, query, digest] = cell.trim().match(/^(s[\da-f]{16})(\?.*)?-([\da-f]{8})$/) ?? [];
  if (!mark) return undefined;
  return {
    mark,
    digest,
    inputs: query ? Object.fromEntries(new URLSearchParams(query)) : undefined,
  };
}

const number = new Float64Array(1), words = new Uint32Array(number.buffer);

/**
 * A check of a run's values, which shows whether its rows in a file are whole and unedited. A
 * fraction counts to seven digits, since a spreadsheet rounds the ones that it saves.
 */
export class Digest {
  #hash = 0;

  add(values: readonly Value[], from = 0, to = values.length): void {
    for (let n = from; n < to; n++) {
      const given = values[n], value = typeof given === "string" ? valueIn(given) : given;
      if (typeof value === "number" && !Number.isNaN(value)) {
        number[0] = (Number.isInteger(value) ? value : Math.fround(value)) + 0;
        this.#mix(words[0]);
        this.#mix(words[1]);
      } else {
        const text = String(value ?? "");
        for (let i = 0; i < text.length; i++) this.#mix(text.charCodeAt(i));
        this.#mix(~text.length);
      }
    }
  }

  get text(): string {
    return (this.#hash >>> 0).toString(16).padStart(8, "0");
  }

  #mix(word: number): void {
    const hash = Math.imul(this.#hash ^ word, 0x9e3779b1);
    this.#hash = (hash ^ hash >>> 15) + 1 | 0;
  }
}
