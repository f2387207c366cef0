// RxJS as programs get it. Its operators are its own, sorted by whether they hold values.
// The annotations let a page leave out those that it does not use.

import * as rx from "../deps/rxjs.ts";
import { holding, passing } from "./change/operator_kinds.ts";

export * from "../deps/rxjs.ts";

export const filter: typeof rx.filter = /* @__PURE__ */ passing(rx.filter);
export const first: typeof rx.first = /* @__PURE__ */ passing(rx.first);
export const map: typeof rx.map = /* @__PURE__ */ passing(rx.map);
export const skip: typeof rx.skip = /* @__PURE__ */ passing(rx.skip);
export const skipUntil: typeof rx.skipUntil = /* @__PURE__ */ passing(rx.skipUntil);
export const skipWhile: typeof rx.skipWhile = /* @__PURE__ */ passing(rx.skipWhile);
export const take: typeof rx.take = /* @__PURE__ */ passing(rx.take);
export const takeUntil: typeof rx.takeUntil = /* @__PURE__ */ passing(rx.takeUntil);
export const takeWhile: typeof rx.takeWhile = /* @__PURE__ */ passing(rx.takeWhile);
export const tap: typeof rx.tap = /* @__PURE__ */ passing(rx.tap);
export const withLatestFrom: typeof rx.withLatestFrom = /* @__PURE__ */ passing(rx.withLatestFrom);

export const audit: typeof rx.audit = /* @__PURE__ */ holding(rx.audit);
export const auditTime: typeof rx.auditTime = /* @__PURE__ */ holding(rx.auditTime);
export const buffer: typeof rx.buffer = /* @__PURE__ */ holding(rx.buffer);
export const bufferCount: typeof rx.bufferCount = /* @__PURE__ */ holding(rx.bufferCount);
export const bufferTime: typeof rx.bufferTime = /* @__PURE__ */ holding(rx.bufferTime);
export const bufferToggle: typeof rx.bufferToggle = /* @__PURE__ */ holding(rx.bufferToggle);
export const bufferWhen: typeof rx.bufferWhen = /* @__PURE__ */ holding(rx.bufferWhen);
export const debounce: typeof rx.debounce = /* @__PURE__ */ holding(rx.debounce);
export const debounceTime: typeof rx.debounceTime = /* @__PURE__ */ holding(rx.debounceTime);
export const delay: typeof rx.delay = /* @__PURE__ */ holding(rx.delay);
export const delayWhen: typeof rx.delayWhen = /* @__PURE__ */ holding(rx.delayWhen);
export const distinctUntilChanged: typeof rx.distinctUntilChanged = /* @__PURE__ */ holding(
  rx.distinctUntilChanged,
);
export const distinctUntilKeyChanged: typeof rx.distinctUntilKeyChanged = /* @__PURE__ */ holding(
  rx.distinctUntilKeyChanged,
);
export const last: typeof rx.last = /* @__PURE__ */ holding(rx.last);
export const max: typeof rx.max = /* @__PURE__ */ holding(rx.max);
export const min: typeof rx.min = /* @__PURE__ */ holding(rx.min);
export const observeOn: typeof rx.observeOn = /* @__PURE__ */ holding(rx.observeOn);
export const pairwise: typeof rx.pairwise = /* @__PURE__ */ holding(rx.pairwise);
export const reduce: typeof rx.reduce = /* @__PURE__ */ holding(rx.reduce);
export const sample: typeof rx.sample = /* @__PURE__ */ holding(rx.sample);
export const sampleTime: typeof rx.sampleTime = /* @__PURE__ */ holding(rx.sampleTime);
export const scan: typeof rx.scan = /* @__PURE__ */ holding(rx.scan);
export const shareReplay: typeof rx.shareReplay = /* @__PURE__ */ holding(rx.shareReplay);
export const skipLast: typeof rx.skipLast = /* @__PURE__ */ holding(rx.skipLast);
export const takeLast: typeof rx.takeLast = /* @__PURE__ */ holding(rx.takeLast);
export const throttle: typeof rx.throttle = /* @__PURE__ */ holding(rx.throttle);
export const throttleTime: typeof rx.throttleTime = /* @__PURE__ */ holding(rx.throttleTime);
export const toArray: typeof rx.toArray = /* @__PURE__ */ holding(rx.toArray);
