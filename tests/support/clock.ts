/** Runs `work` while the wall clock goes so many times as fast. */
export async function atClockSpeed(factor, work) {
  const precise = performance.now, coarse = Date.now;
  performance.now = () => factor * precise.call(performance);
  Date.now = () => factor * coarse();
  try {
    return await work();
  } finally {
    performance.now = precise;
    Date.now = coarse;
  }
}
