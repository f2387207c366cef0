// RxJS as programs get it. The operators that are named here are wrapped, so that a model's state
// comes out of them as it was. All others are RxJS's own.

import * as rx from "../../deps/rxjs.ts";
import { withoutPresentValue } from "../scripts/waits.ts";
import { keepingCurrent } from "./current.ts";
import {
  combining,
  copying,
  distinctUntilChanged as distinct,
  holding,
  joining,
  mapStreams,
  pairing,
  queueing,
  splitting,
} from "./holding.ts";
import { sharing } from "./sharing.ts";

export * from "../../deps/rxjs.ts";

// These emit a value later.
export const audit: typeof rx.audit = holding(rx.audit);
export const auditTime: typeof rx.auditTime = holding(rx.auditTime);
export const debounce: typeof rx.debounce = holding(rx.debounce);
export const debounceTime: typeof rx.debounceTime = holding(rx.debounceTime);
export const delay: typeof rx.delay = holding(rx.delay);
export const delayWhen: typeof rx.delayWhen = holding(rx.delayWhen);
export const last: typeof rx.last = holding(rx.last);
export const observeOn: typeof rx.observeOn = holding(rx.observeOn);
export const sample: typeof rx.sample = holding(rx.sample);
export const sampleTime: typeof rx.sampleTime = holding(rx.sampleTime);
export const single: typeof rx.single = holding(rx.single);
export const skipLast: typeof rx.skipLast = holding(rx.skipLast);
export const takeLast: typeof rx.takeLast = holding(rx.takeLast);
export const throttle: typeof rx.throttle = holding(rx.throttle);
export const throttleTime: typeof rx.throttleTime = holding(rx.throttleTime);

// These emit lists of values.
export const buffer: typeof rx.buffer = holding(rx.buffer, true);
export const bufferCount: typeof rx.bufferCount = holding(rx.bufferCount, true);
export const bufferTime: typeof rx.bufferTime = holding(rx.bufferTime, true);
export const bufferToggle: typeof rx.bufferToggle = holding(rx.bufferToggle, true);
export const bufferWhen: typeof rx.bufferWhen = holding(rx.bufferWhen, true);
export const pairwise: typeof rx.pairwise = holding(rx.pairwise, true);
export const toArray: typeof rx.toArray = holding(rx.toArray, true);
export const forkJoin: typeof rx.forkJoin = pairing(rx.forkJoin);
export const zip: typeof rx.zip = pairing(rx.zip);
export const zipWith: typeof rx.zipWith = joining(rx.zipWith, pairing);

// These keep values waiting while an inner stream runs.
export const concatMap: typeof rx.concatMap = queueing(rx.concatMap);
export const mergeMap: typeof rx.mergeMap = queueing(
  rx.mergeMap,
  (args) => Number.isFinite(args.at(-1)),
);

// These give values to a function that may keep them.
export const max: typeof rx.max = copying(rx.max);
export const mergeScan: typeof rx.mergeScan = copying(rx.mergeScan);
export const min: typeof rx.min = copying(rx.min);
export const reduce: typeof rx.reduce = copying(rx.reduce);
export const scan: typeof rx.scan = copying(rx.scan);
export const switchScan: typeof rx.switchScan = copying(rx.switchScan);

// These compare each value with the last.
export const distinctUntilChanged: typeof rx.distinctUntilChanged =
  distinct as typeof rx.distinctUntilChanged;
export const distinctUntilKeyChanged: typeof rx.distinctUntilKeyChanged =
  ((key: string, equal?: () => boolean) =>
    distinct(
      equal,
      (value) => (value as Record<string, unknown>)[key],
    )) as typeof rx.distinctUntilKeyChanged;

// These pass on the state itself.
export const map: typeof rx.map =
  ((...args: [() => unknown]) => keepingCurrent(rx.map(...args))) as typeof rx.map;
export const combineLatest: typeof rx.combineLatest = keepingCurrent(combining(rx.combineLatest));
export const combineLatestWith: typeof rx.combineLatestWith = joining(
  rx.combineLatestWith,
  combining,
);
export const withLatestFrom: typeof rx.withLatestFrom = joining(rx.withLatestFrom, combining);
export const groupBy: typeof rx.groupBy = splitting(rx.groupBy);
export const window: typeof rx.window = splitting(rx.window);
export const windowCount: typeof rx.windowCount = splitting(rx.windowCount);
export const windowTime: typeof rx.windowTime = splitting(rx.windowTime);
export const windowToggle: typeof rx.windowToggle = splitting(rx.windowToggle);
export const windowWhen: typeof rx.windowWhen = splitting(rx.windowWhen);

// These serve several subscribers.
export const share: typeof rx.share = sharing(rx.share);
export const shareReplay: typeof rx.shareReplay = sharing(holding(rx.shareReplay));

// A script that yields a race waits for the next change of a model in it, as it does for the model.
export const race: typeof rx.race =
  ((...args: unknown[]) =>
    rx.race(...mapStreams(args, withoutPresentValue) as [])) as typeof rx.race;
