import { defer, type Observable } from "../../deps/rxjs.ts";
import { currentOwner, type Owner } from "../../scheduler/subscriptions.ts";
import { Relay } from "./from_model.ts";

type Stream = Observable<unknown>;
type MakeOperator = (...args: unknown[]) => (source: Stream) => Stream;

/**
 * For `share` and `shareReplay`. A stream that is shared at the top of a module is shared within each
 * run, and not between runs, unless outside code has subscribed to it: then it is live data.
 */
export function sharing<T>(make: T): T {
  return ((...args: unknown[]) => (source: Stream): Stream => {
    const share = (): Stream => {
      const relay = new Relay();
      return relay.output((make as MakeOperator)(...args)(relay.input(source)));
    };
    if (currentOwner()) return share();
    const byRun = new WeakMap<Owner, Stream>();
    let live: Stream | undefined;
    return defer(() => {
      const run = currentOwner();
      if (!run || live && !byRun.has(run)) return live ??= share();
      if (!byRun.has(run)) byRun.set(run, share());
      return byRun.get(run)!;
    });
  }) as T;
}
