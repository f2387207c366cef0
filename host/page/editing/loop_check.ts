import { LOOP_CHECK } from "../../web/page_data.ts";

/**
 * Answers the guards in a program's loops. `onStuck` is called again and again while the page gets
 * no rest from one, with the milliseconds that this has lasted. It may throw to end the loop.
 */
export function watchLoops(onStuck: (milliseconds: number) => void): void {
  let busySince: number | undefined;
  // A message is delivered as soon as the page rests, also in a hidden tab, where timers are slow.
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = () => busySince = undefined;
  Reflect.set(globalThis, LOOP_CHECK, () => {
    if (busySince !== undefined) return onStuck(performance.now() - busySince);
    busySince = performance.now();
    port1.postMessage(0);
  });
}
