// Software prefetching. A large population does not fit in the processor's cache, so each agent's
// turn would stall on a dozen cache misses, one after another. Reading that memory for a batch of
// turns first, in short loops, lets the misses overlap. It changes no result.

import { SpatialHash } from "./spatial_hash.ts";
import { AgentBinding } from "./agent_binding.ts";

/** The size of population from which it pays to prefetch, and to group turns by sector. */
export const LARGE_POPULATION = 10_000;
/** Turns in a batch: when the memory of the agents' searches is prefetched too, and when it is not. */
export const BATCH = 16, LONG_BATCH = 128;

const { BLOCK_BITS } = SpatialHash;
const entries = new Int32Array(LONG_BATCH), rangeStarts = new Int32Array(2 * BATCH);
/** Takes the values that are read, so that the compiler cannot drop the reads as dead code. */
const sink = new Float64Array(1);

/** Reads the memory that `batch` turns from `turns[from]` need to move, and to search `radius`. */
export function prefetch(
  index: SpatialHash,
  agents: readonly (object | undefined)[],
  turns: Int32Array,
  from: number,
  batch: number,
  radius: number,
): void {
  const { entryOf, slotAt, places, sortedPlaces, starts, overflow: { first } } = index;
  const lastCell = starts.length - 2, sortedEntries = starts[lastCell + 1];
  let sum = 0, bits = 0;
  for (let n = 0; n < batch; n++) {
    const slot = turns[from + n], entry = entryOf[slot];
    entries[n] = entry < sortedEntries ? entry : 0;
    bits ^= +(agents[slot] === undefined);
  }
  for (let n = 0; n < batch; n++) sum += places[entries[n] << 1] + sortedPlaces[entries[n] << 1];
  for (let n = 0; n < batch; n++) {
    const agent = agents[turns[from + n]];
    if (agent !== undefined) bits ^= +AgentBinding.isInPopulation(agent);
  }
  if (radius > 0) {
    const reach = radius + index.drift;
    for (let n = 0; n < batch; n++) {
      const at = entries[n] << 1, low = index.cellAt(places[at] - reach, places[at | 1] - reach);
      const high = low + index.columns & lastCell;
      rangeStarts[n << 1] = starts[low];
      rangeStarts[n << 1 | 1] = starts[high];
      bits ^= first[low >> BLOCK_BITS] ^ first[high >> BLOCK_BITS];
    }
    // Four entries fill a cache line, and the range that a search reads in one row is seldom longer.
    for (let n = 0; n < 2 * batch; n++) {
      const entry = rangeStarts[n] < sortedEntries - 4 ? rangeStarts[n] : 0;
      sum += places[entry << 1] + places[entry + 4 << 1];
      bits ^= slotAt[entry + 2];
    }
  }
  sink[0] = sum + bits;
}
