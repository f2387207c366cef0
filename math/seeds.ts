// The generator is linear, so seeds that differ in a few bits would give correlated sequences.

/** Spreads each bit of a seed over all 32, with murmur3's finaliser. No two seeds give one result. */
export function scramble(seed: number): number {
  seed = Math.imul(seed ^ seed >>> 16, 0x85ebca6b);
  seed = Math.imul(seed ^ seed >>> 13, 0xc2b2ae35);
  return (seed ^ seed >>> 16) >>> 0;
}

/** The largest seed. */
export const LAST_SEED = 2 ** 32 - 1;
