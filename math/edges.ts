/** `value` brought into the range from `low` up to, but never onto, `low + size`. */
export function wrap(value: number, low: number, size: number): number {
  if (value >= low && value < low + size) return value;
  const wrapped = value - size * Math.floor((value - low) / size);
  // A value just below the low edge can round up to the high edge.
  return wrapped >= low && wrapped < low + size ? wrapped : low;
}

/** The shortest difference that equals `delta` modulo `size`. A tie keeps its sign. */
export function shortest(delta: number, size: number): number {
  if (Math.abs(delta) <= size / 2) return delta + 0;
  return delta - size * Math.sign(delta) * Math.ceil(Math.abs(delta) / size - 0.5) + 0;
}

/** Whether `reflect` takes an odd number of reflections to bring `value` into range. */
export function isReversed(value: number, low: number, size: number): boolean {
  const beyond = Math.max(low - value, value - low - size);
  return beyond > 0 && Math.ceil(beyond / size) % 2 === 1;
}

/** `value` reflected off both ends of a range until it is inside. */
export function reflect(value: number, low: number, size: number): number {
  if (value >= low && value <= low + size) return value;
  return low + size - Math.abs(wrap(value - low, 0, 2 * size) - size);
}
