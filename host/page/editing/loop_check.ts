import { LOOP_CHECK } from "../../web/page_data.ts";

/** The share of the heap past which the tab would soon crash, and take the run's input with it. */
const FULL_HEAP = 0.7;

/** Asking for the heap's size takes time, and no frame of a healthy program lasts this long. */
const HEAP_CHECK_AFTER_MS = 200;

/** Only Chromium tells, and only there does a full heap crash the tab in place of throwing. */
function isHeapFull(): boolean {
  const memory = Reflect.get(performance, "memory");
  return memory?.usedJSHeapSize > FULL_HEAP * memory?.jsHeapSizeLimit;
}

/**
 * Defines the function that the guards in a program's loops and functions call. A slow program
 * cannot be told from an endless one, so `reasonToEnd` decides. It gets the milliseconds for which
 * the page has not returned to the event loop, without those that it took itself.
 */
export function watchLoops(reasonToEnd: (busy: number) => string | undefined): void {
  let busySince: number | undefined, ending: Error | undefined;
  // A message arrives as soon as the event loop runs, also in a hidden tab, where timers are slow.
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = () => busySince = ending = undefined;
  Reflect.set(globalThis, LOOP_CHECK, () => {
    // The program may have caught it.
    if (ending) throw ending;
    if (busySince === undefined) port1.postMessage(0);
    const now = performance.now(), busy = now - (busySince ?? now);
    const reason = busy > HEAP_CHECK_AFTER_MS && isHeapFull()
      ? "This was stopped, since it had filled the memory. Does a loop here never end?"
      : reasonToEnd(busy);
    if (reason) throw ending = new Error(reason);
    busySince = performance.now() - busy;
  });
}
