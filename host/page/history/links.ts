// A run lives after the # of the page's address, so that a link reproduces it:
//
//   #seed=7&size=20&speed@120=3     the seed, a parameter, and a change of one at tick 120
//   #seed=7&input=H4sI…&tick=300    all input, packed, and a tick to pause at

import { pack, unpack } from "../../web/packed_text.ts";
import type { Program } from "./playback.ts";
import { freshTake, isChange, type Moment, parseSeed, type Take, type Timed } from "./branch.ts";

/** Past so many changes they are packed, as other input always is. */
const MOST_SPELT_OUT = 20;

/** Browsers refuse an address of two million characters, and some a far shorter one. */
const LONGEST = 1_000_000;

/** No parameter has an "=" in its name, so one is added to a name that would be misread. */
const keyOf = (name: string): string =>
  /^(seed|input|tick|renderer)$|@\d+$/.test(name) ? `${name}=` : name;

const isTick = (n: unknown): n is number => Number.isSafeInteger(n) && (n as number) >= 0;

/** Whether the page has an address of its own, as one in `<iframe srcdoc>` has not. */
export const hasAddress = (): boolean => /^(https?|file):$/.test(location.protocol);

/** What the address says after `renderer=`. */
export const askedRenderer = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("renderer");

function packInput({ inputs, length, start: { saved } }: Take): Promise<string> {
  // The gaps between ticks repeat, and so pack far better than the ticks would.
  const rows = inputs.map(({ tick, input }, n) => [tick - (inputs[n - 1]?.tick ?? 0), ...input]);
  return pack(JSON.stringify({ length, saved, rows }));
}

async function unpackInput(packed: string, { toolkit }: Program, take: Take): Promise<void> {
  const { length, saved, rows } = JSON.parse(await unpack(packed));
  let tick = 0;
  const inputs = (rows as [number, ...unknown[]][]).map(([gap, ...input]): Timed => {
    if (isTick(gap) && toolkit.isInputEvent(input)) return { tick: tick += gap, input };
    throw new Error("Not input");
  });
  if (!isTick(length)) throw new Error("Not a length");
  for (const text of Object.values(saved ?? {})) JSON.parse(text as string);
  Object.assign(take, { inputs: [...take.inputs, ...inputs], length, own: !saved });
  take.start.saved = saved;
}

/** The moment that the page's address stands for. `tell` hears of each part that is left out. */
export async function readAddress(
  program: Program,
  paused: boolean,
  tell: (message: string) => void,
): Promise<Moment> {
  const start = { seed: program.usual.seed, params: { ...program.usual.params } };
  const take = freshTake(start), moment = { take, tick: 0, paused };
  for (const [key, value] of new URLSearchParams(location.hash.slice(1))) {
    const [, name, tick] = key.match(/^([^]*?)(?:=|@(\d{1,15}))?$/)!;
    if (key === "seed") {
      try {
        start.seed = parseSeed(value);
      } catch (error) {
        tell(`${(error as Error).message} "${value}" was left out.`);
      }
    } else if (key === "tick") {
      const number = Number(value || NaN);
      if (isTick(number)) Object.assign(moment, { tick: number, paused: true });
      else tell(`The tick must be a whole number. "${value}" was left out.`);
    } else if (key === "input") {
      await unpackInput(value, program, take).catch(() =>
        tell("The input in this link is damaged or cut short. It was left out.")
      );
    } else if (tick) take.inputs.push({ tick: Number(tick), input: ["set", name, value] });
    // The screen reads "renderer" for itself.
    else if (key !== "renderer") start.params[name] = value;
  }
  take.inputs.sort((a, b) => a.tick - b.tick);
  take.length = Math.max(take.length, moment.tick);
  return moment;
}

function hashOf({ start: { seed, params } }: Take, more: [string, unknown][]): string {
  const pairs = Object.entries(params).map(([name, value]) => [keyOf(name), value]);
  const all = [["seed", seed], ...pairs, ...more].map((pair) => pair.map(String));
  return `#${new URLSearchParams(all)}`.replaceAll("%40", "@");
}

/** The end of an address that has a take's seed, its parameters and their changes. */
export async function settingsHash(take: Take): Promise<string> {
  const inputs = take.inputs.filter(isChange);
  return hashOf(
    take,
    inputs.length > MOST_SPELT_OUT
      ? [["input", await packInput({ ...freshTake({ params: {} }), inputs })]]
      : inputs.map(({ tick, input: [, name, value] }) => [`${name}@${tick}`, value]),
  );
}

/** A link to a take with all its input. If the moment is paused, it opens there. */
export async function linkTo({ take, tick, paused }: Moment): Promise<string> {
  const more: [string, unknown][] = [["input", await packInput(take)]];
  if (paused && tick > 0) more.push(["tick", tick]);
  const link = new URL(hashOf(take, more), location.href).href;
  if (link.length <= LONGEST) return link;
  throw new Error("This run has too much input for a link. Save its recording instead.");
}
