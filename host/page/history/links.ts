// A run lives after the # of the page's address, so that a link reproduces it:
//
//   #seed=7&size=20&speed@120=3     the seed, a parameter, and a change of one at tick 120
//   #seed=7&input=H4sI…&tick=300    all input, packed, and a tick to pause at

import { pack, unpack } from "../../web/packed_text.ts";
import type { Program } from "./playback.ts";
import {
  type Branch,
  isParamChange,
  type Moment,
  newBranch,
  parseSeed,
  type TimedInput,
} from "./branch.ts";

/** More changes of parameters than this are packed, as other input always is. */
const MAX_PLAIN_CHANGES = 20;

/** Browsers refuse an address of two million characters, and some a far shorter one. */
const MAX_LINK_LENGTH = 1_000_000;

/** A parameter whose name would be misread gets an "=" added, which no name can hold. */
const keyOf = (name: string): string =>
  /^(seed|input|tick|renderer)$|@\d+$/.test(name) ? `${name}=` : name;

const isTick = (n: unknown): n is number => Number.isSafeInteger(n) && (n as number) >= 0;

/** Whether the page has an address of its own, as one in `<iframe srcdoc>` has not. */
export const hasAddress = (): boolean => /^(https?|file):$/.test(location.protocol);

/** What the address says after `renderer=`. */
export const askedRenderer = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("renderer");

function packInput({ inputs, length, start: { saved } }: Branch): Promise<string> {
  // The gaps between ticks repeat, and so pack far better than the ticks would.
  const rows = inputs.map(({ tick, input }, n) => [tick - (inputs[n - 1]?.tick ?? 0), ...input]);
  return pack(JSON.stringify({ length, saved, rows }));
}

async function unpackInput(packed: string, { toolkit }: Program, branch: Branch): Promise<void> {
  const { length, saved, rows } = JSON.parse(await unpack(packed));
  let tick = 0;
  const inputs = (rows as [number, ...unknown[]][]).map(([gap, ...input]): TimedInput => {
    if (isTick(gap) && toolkit.isInputEvent(input)) return { tick: tick += gap, input };
    throw new Error("Not input");
  });
  if (!isTick(length)) throw new Error("Not a length");
  for (const text of Object.values(saved ?? {})) JSON.parse(text as string);
  Object.assign(branch, { inputs: [...branch.inputs, ...inputs], length, own: !saved });
  branch.start.saved = saved;
}

/** The moment that an address's hash stands for. Each part that is left out gets a notice. */
export async function readAddress(
  hash: string,
  program: Program,
  paused: boolean,
  notify: (message: string) => void,
): Promise<Moment> {
  const start = { seed: program.defaults.seed, params: { ...program.defaults.params } };
  const branch = newBranch(start), moment = { branch, tick: 0, paused };
  for (const [key, value] of new URLSearchParams(hash.slice(1))) {
    const [, name, tick] = key.match(/^([^]*?)(?:=|@(\d{1,15}))?$/)!;
    if (key === "seed") {
      try {
        start.seed = parseSeed(value);
      } catch (error) {
        notify(`${(error as Error).message} "${value}" was left out.`);
      }
    } else if (key === "tick") {
      const number = Number(value || NaN);
      if (isTick(number)) Object.assign(moment, { tick: number, paused: true });
      else notify(`The tick must be a whole number. "${value}" was left out.`);
    } else if (key === "input") {
      await unpackInput(value, program, branch).catch(() =>
        notify("The input in this link is damaged or cut short. It was left out.")
      );
    } else if (tick) branch.inputs.push({ tick: Number(tick), input: ["set", name, value] });
    // The screen reads "renderer" for itself.
    else if (key !== "renderer") start.params[name] = value;
  }
  branch.inputs.sort((a, b) => a.tick - b.tick);
  branch.length = Math.max(branch.length, moment.tick);
  return moment;
}

function hashOf({ start: { seed, params } }: Branch, more: [string, unknown][]): string {
  const pairs = Object.entries(params).map(([name, value]) => [keyOf(name), value]);
  const all = [["seed", seed], ...pairs, ...more].map((pair) => pair.map(String));
  return `#${new URLSearchParams(all)}`.replaceAll("%40", "@");
}

/** The hash of an address with a branch's seed, its parameters and their changes. */
export async function settingsHash(branch: Branch): Promise<string> {
  const inputs = branch.inputs.filter(isParamChange);
  return hashOf(
    branch,
    inputs.length > MAX_PLAIN_CHANGES
      ? [["input", await packInput({ ...newBranch({ params: {} }), inputs })]]
      : inputs.map(({ tick, input: [, name, value] }) => [`${name}@${tick}`, value]),
  );
}

/** A link to a branch with all input that mattered. If the moment is paused, it opens there. */
export async function linkTo({ branch, tick, paused }: Moment): Promise<string> {
  const inputs = branch.readsPointer === false
    ? branch.inputs.filter(({ input }) => input[0] !== "pointerMove")
    : branch.inputs;
  const more: [string, unknown][] = [["input", await packInput({ ...branch, inputs })]];
  if (paused && tick > 0) more.push(["tick", tick]);
  const link = new URL(hashOf(branch, more), location.href).href;
  if (link.length <= MAX_LINK_LENGTH) return link;
  throw new Error("This run has too much input for a link. Save its recording instead.");
}
