import { LOOP_CHECK } from "../../web/page_data.ts";

/**
 * Defines the function that the guards in a program's loops call. While the page does not return to
 * the event loop, each call passes the milliseconds so far to `onStuck`, which may throw.
 */
export function watchLoops(onStuck: (milliseconds: number) => void): void {
  let busySince: number | undefined;
  // A message arrives as soon as the event loop runs, also in a hidden tab, where timers are slow.
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = () => busySince = undefined;
  Reflect.set(globalThis, LOOP_CHECK, () => {
    if (busySince !== undefined) return onStuck(performance.now() - busySince);
    busySince = performance.now();
    port1.postMessage(0);
  });
}
