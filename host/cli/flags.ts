import { parseArgs } from "node:util";
import { likeliest } from "../../errors/checks.ts";
import { show, UsageError } from "../../errors/mistake.ts";
import { LAST_SEED } from "../../math/seeds.ts";

/** Every flag: the name of its value, if it takes one, and what it does. */
export const FLAGS = {
  web: ["", "Serve it as a web page, which reloads when a file is saved"],
  port: ["N", "The port of that page"],
  bare: ["", "With --web or --out a.html: the picture alone, with no controls"],
  out: [
    "FILE",
    "Write a file, with no display: .png .svg .pdf .gif .mp4 .webm .wav .csv .html, or frames/%04d.png",
  ],
  every: ["N", "In a .csv file, a row every N ticks"],
  table: ["NAME", "In a .csv file, a row for each agent of that sim.table"],
  headless: ["", "No display and no file; print what each measure reports"],
  ticks: ["N", "Length in ticks"],
  seconds: ["S", "Length in simulated seconds (with no display, the simulation's own or else 10)"],
  skip: ["S", "Simulated seconds to leave out at the start of a GIF or video"],
  fps: ["N", "Frames a second of an export"],
  scale: ["N", "Pixels of the file or window for each pixel of the screen"],
  seed: ["N", 'Where random numbers begin, or "random"'],
  set: ["NAME=VALUE", "Set a parameter; give it once for each"],
  record: ["FILE", "Record the run in a .jsonl file"],
  replay: ["FILE", "Run a recording again, exactly"],
  sweep: [
    "NAME=VALUES",
    "Run once for each of from:to:step, from:to:xfactor or a,b,c; several make a product",
  ],
  design: ["FILE", "Run once for each row of a .csv file whose header names parameters"],
  sample: ["N", "Run N combinations, spread evenly over each --sweep NAME=FROM:TO"],
  fit: [
    "MEASURE",
    "Search each --sweep NAME=FROM:TO for its least mean, in at most --sample tries",
  ],
  repeats: ["N", "Run each combination N times, with seeds that count up"],
  shard: ["I/N", "Do only the Ith of N shares of a sweep"],
  workers: ["N", "Processes of a sweep (by default, one for each core)"],
  resume: ["", "Go on with the sweep in the .csv file of --out, and reuse its rows"],
  stats: ["", "End with one JSON line of counts on stderr"],
  help: ["", "Show this"],
} as const;

type Name = keyof typeof FLAGS;

/** A command line, checked. */
export interface Flags {
  web: boolean;
  port?: number;
  bare: boolean;
  /** Only a sweep takes more than one. */
  out: string[];
  every?: number;
  table?: string;
  headless: boolean;
  ticks?: number;
  seconds?: number;
  skip?: number;
  fps?: number;
  scale?: number;
  seed?: number | "random";
  params: Record<string, string>;
  record?: string;
  replay?: string;
  /** Whether any flag of a sweep was given. */
  sweeping: boolean;
  sweep: [string, string][];
  design?: string;
  sample?: number;
  fit?: string;
  repeats?: number;
  shard?: [number, number];
  workers?: number;
  resume: boolean;
  stats: boolean;
  help: boolean;
}

const SWEEPING: Name[] = ["sweep", "design", "sample", "fit", "repeats", "shard", "workers"];
const NOT_IN_SWEEPS: Name[] = ["web", "port", "record", "replay", "fps", "skip", "scale", "stats"];

/** Flags that cannot be given together. */
const CLASHES: [Name, Name[]][] = [
  ["ticks", ["seconds"]],
  ["every", ["fps"]],
  ["headless", ["out", "scale", "fps"]],
  ["web", ["out", "headless", "scale"]],
  ["port", ["out", "headless"]],
  ...SWEEPING.map((name): [Name, Name[]] => [name, NOT_IN_SWEEPS]),
  ["replay", ["seed", "set"]],
];

/** The values given for each flag, in order. */
function split(args: readonly string[]): Map<Name, string[]> {
  const names = Object.keys(FLAGS) as Name[];
  const options = Object.fromEntries(
    names.map((name) => [name, { type: FLAGS[name][0] ? "string" : "boolean" } as const]),
  );
  const given = new Map<Name, string[]>();
  for (const token of parseArgs({ args: [...args], options, strict: false, tokens: true }).tokens) {
    if (token.kind === "option-terminator") continue;
    if (token.kind === "positional") {
      const mend = token.value.includes("=") ? "--set" : "--out";
      throw new UsageError(`Unexpected ${show(token.value)}. Did you mean ${mend} ${token.value}?`);
    }
    const name = (token.name === "h" ? "help" : token.name) as Name;
    if (!names.includes(name)) {
      const guess = names.find((known) => known.startsWith(name) || name.startsWith(known)) ??
        likeliest(name, names);
      const mend = guess ? `Did you mean --${guess}?` : `For a parameter, use --set ${name}=VALUE.`;
      throw new UsageError(`Unknown flag ${token.rawName}. ${mend}`);
    }
    const [wanted] = FLAGS[name], { value = "" } = token;
    if (wanted && (value === "" || !token.inlineValue && value.startsWith("--"))) {
      throw new UsageError(`--${name} needs a value: --${name} ${wanted}.`);
    }
    if (!wanted && value) throw new UsageError(`--${name} takes no value.`);
    given.set(name, [...given.get(name) ?? [], value]);
  }
  return given;
}

/** Splits `name=value`. */
function assignment(flag: string, text: string): [string, string] {
  const at = text.indexOf("=");
  if (at > 0) return [text.slice(0, at), text.slice(at + 1)];
  throw new UsageError(`--${flag} needs a name, "=" and a value, not ${show(text)}.`);
}

function parseShard(text: string): [number, number] {
  const [, shard, shards] = text.match(/^(\d+)\/(\d+)$/)?.map(Number) ?? [];
  if (shard >= 1 && shard <= shards) return [shard, shards];
  throw new UsageError(`--shard must be I/N with I from 1 to N, as in 2/8, not ${show(text)}.`);
}

export function parseFlags(args: readonly string[]): Flags {
  const given = split(args), text = (name: Name): string | undefined => given.get(name)?.at(-1);
  for (const [name, others] of CLASHES) {
    const other = given.has(name) && others.find((each) => given.has(each));
    if (other) throw new UsageError(`Give --${name} or --${other}, not both.`);
  }
  for (const name of ["fps", "skip", "every", "table"] as const) {
    if (given.has(name) && !given.has("out")) throw new UsageError(`--${name} goes with --out.`);
  }
  const out = given.get("out") ?? [], sweeping = SWEEPING.some((name) => given.has(name));
  if (out.length > 1 && !sweeping) throw new UsageError("Only a sweep takes --out more than once.");
  if (given.has("resume") && !sweeping) {
    throw new UsageError("--resume goes with the flags of the sweep that it is to go on with.");
  }
  const web = given.has("web") || given.has("port");
  if (given.has("bare") && !web && !/\.html$/i.test(out[0] ?? "")) {
    throw new UsageError("--bare goes with --web, or with --out a.html.");
  }
  const endless = (name: Name): number | undefined =>
    text(name) === "Infinity" ? Infinity : undefined;
  const number = (name: Name, wanted: string, fits: (n: number) => boolean): number | undefined => {
    const typed = text(name), value = typed?.trim() ? Number(typed) : NaN;
    if (typed === undefined) return undefined;
    if (Number.isFinite(value) && fits(value)) return value;
    throw new UsageError(`--${name} must be ${wanted}, not ${show(typed)}.`);
  };
  const whole = (name: Name, min: number, max = Number.MAX_SAFE_INTEGER): number | undefined => {
    const range = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`;
    return number(name, `a whole number${range}`, (n) => n % 1 === 0 && n >= min && n <= max);
  };
  const seconds = (name: Name): number | undefined =>
    number(name, "a number, 0 or more", (n) => n >= 0 && n < 1e11);
  return {
    web,
    bare: given.has("bare"),
    port: whole("port", 0, 65535),
    out,
    every: whole("every", 1),
    table: text("table"),
    headless: given.has("headless"),
    ticks: endless("ticks") ?? whole("ticks", 0),
    seconds: endless("seconds") ?? seconds("seconds"),
    skip: seconds("skip"),
    fps: number("fps", "a number from 0.01 to 1000", (n) => n >= 0.01 && n <= 1000),
    scale: number("scale", "a number above 0", (n) => n > 0),
    seed: text("seed") === "random" ? "random" : whole("seed", 0, LAST_SEED),
    params: Object.fromEntries((given.get("set") ?? []).map((each) => assignment("set", each))),
    record: text("record"),
    replay: text("replay"),
    sweeping,
    sweep: (given.get("sweep") ?? []).map((each) => assignment("sweep", each)),
    design: text("design"),
    sample: whole("sample", 1),
    fit: text("fit"),
    repeats: whole("repeats", 1),
    shard: given.has("shard") ? parseShard(text("shard")!) : undefined,
    workers: whole("workers", 1, 1024),
    resume: given.has("resume"),
    stats: given.has("stats"),
    help: given.has("help"),
  };
}
