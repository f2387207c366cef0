// The `sweep` column of a row: hashes that tell `--resume` whether the row can be reused.

import type { Value } from "../../csv/cells.ts";
import { valueIn } from "../plan/columns.ts";
import type { Origin } from "../plan/study.ts";

/** `sSETTINGS-CODE-CHECKSUM`. The letter keeps a spreadsheet from reading a number or a date. */
export function stampOf({ settings, code }: Origin, checksum: string): string {
  return `s${settings}-${code}-${checksum}`;
}

/**
 * Release 0.2.0 wrote, in place of `-CODE`, ten digits and perhaps a query string. They hash the
 * toolkit and the data together with the program, so no later release can compare them.
 */
const STAMP = /^s([\da-f]{6})(?:-([\da-f]{9})|[\da-f]{10}(?:\?.*)?)-([\da-f]{8})$/;

export interface Stamp {
  settings: string;
  /** Undefined in a file of release 0.2.0. */
  code: string | undefined;
  checksum: string;
}

export function parseStamp(cell = ""): Stamp | undefined {
  const [, settings, code, checksum] = cell.trim().match(STAMP) ?? [];
  return settings ? { settings, code, checksum } : undefined;
}

const number = new Float64Array(1), words = new Uint32Array(number.buffer);

/**
 * Shows whether a run's rows are whole and unedited. It covers the body of each row, then the head
 * and the tail. A fraction counts to seven digits, since a spreadsheet rounds what it saves. Stored
 * files depend on this arithmetic, so it must not change.
 */
export class Checksum {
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
