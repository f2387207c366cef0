import { crc32 } from "../../deps/crc32.ts";
import type { Engine } from "../../instance.ts";
import { Snapshot } from "../../model/snapshot.ts";

/**
 * A digest of a run's models, parameters, measures and random numbers. Stored recordings hold
 * these, so what goes into one, and in which order, is part of the format.
 */
export function checksum({ world, params, series, random }: Engine): string {
  const numbers = new Float64Array(512), bytes = new Uint8Array(numbers.buffer);
  let sum = 0, waiting = 0;
  const flush = (): void => {
    sum = crc32.buf(bytes.subarray(0, 8 * waiting), sum);
    waiting = 0;
  };
  const number = (value: number): void => {
    // Equal numbers need equal bytes: there are two zeros, and many NaNs.
    numbers[waiting++] = Number.isNaN(value) ? Math.PI : value + 0;
    if (waiting === numbers.length) flush();
  };
  const text = (value: string): void => {
    for (let i = 0; i < value.length; i++) number(value.charCodeAt(i));
    number(-1);
  };
  const block = (value: Uint8Array): void => {
    flush();
    sum = crc32.buf(value, sum);
  };
  new Snapshot([
    world.members.map((member) => member.contents()),
    [...params.all.values()].map((param) => param.value),
    [...series.latest.values()],
    random.position,
  ]).describe({ number, text, bytes: block });
  flush();
  return (sum >>> 0).toString(16).padStart(8, "0");
}
