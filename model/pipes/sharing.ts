import { defer, Observable } from "../../deps/rxjs.ts";
import { currentOwner, endWithOwner, type Owner } from "../../scheduler/subscriptions.ts";
import { within } from "../../scheduler/zone.ts";
import { Relay } from "./from_model.ts";

type Stream = Observable<unknown>;
type MakeOperator = (...args: unknown[]) => (source: Stream) => Stream;

/**
 * For `share` and `shareReplay`. A stream that is shared at the top of a module is shared within each
 * run, and not between runs, unless outside code has subscribed to it: then it is live data.
 */
// @__NO_SIDE_EFFECTS__
export function sharing<T>(make: T): T {
  return ((...args: unknown[]) => (source: Stream): Stream => {
    const share = (owner?: Owner): Stream => {
      const relay = new Relay(), input = relay.input(owner ? ownedBy(owner, source) : source);
      return relay.output((make as MakeOperator)(...args)(input));
    };
    if (currentOwner()) return share(currentOwner());
    const byRun = new WeakMap<Owner, Stream>();
    let live: Stream | undefined;
    return defer(() => {
      const run = currentOwner()?.run;
      if (!run || live && !byRun.has(run)) return live ??= share();
      if (!byRun.has(run)) byRun.set(run, share(run));
      return byRun.get(run)!;
    });
  }) as T;
}

/** The source must outlast the scene that happens to subscribe first. */
function ownedBy(owner: Owner, source: Stream): Stream {
  return new Observable((subscriber) =>
    within(owner, () => endWithOwner(source.subscribe(subscriber)))
  );
}
