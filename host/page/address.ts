// The seed and the parameters live after the # of the page's address, so a link reproduces a run.

import type { Engine, StartOptions } from "../../instance.ts";
import { LAST_SEED } from "../../model/random.ts";

/** A parameter may be called "seed" too. No parameter has an "=" in its name. */
const keyOf = (name: string): string => name === "seed" ? "seed=" : name;

export function readAddress(): StartOptions {
  const pairs = new URLSearchParams(location.hash.slice(1));
  const seed = Number(pairs.get("seed") || NaN);
  pairs.delete("seed");
  return {
    seed: Number.isInteger(seed) && seed >= 0 && seed <= LAST_SEED ? seed : undefined,
    params: Object.fromEntries(
      [...pairs].map(([key, value]) => [key === keyOf("seed") ? "seed" : key, value]),
    ),
  };
}

/** The settings of an instance as it now is. A default is left out, so that editing it has effect. */
export function settingsOf(
  { seed, params }: Engine,
  usual: StartOptions["params"] = {},
): Required<StartOptions> {
  const changed = [...params.all.values()].filter((p) =>
    p.value !== p.fallback || Object.hasOwn(usual, p.name)
  );
  return { seed, params: Object.fromEntries(changed.map(({ name, value }) => [name, value])) };
}

export function writeAddress({ seed, params }: Required<StartOptions>): void {
  const pairs = Object.entries(params).map(([name, value]) => [keyOf(name), String(value)]);
  const hash = `#${new URLSearchParams([["seed", String(seed)], ...pairs])}`;
  if (location.hash !== hash) history.replaceState(null, "", hash);
}
