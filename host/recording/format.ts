// The text of a recording: JSON Lines, as docs/recordings.md describes.

import { LIMITS } from "../../errors/limits.ts";
import { count, HostError, show } from "../../errors/mistake.ts";
import { type InputEvent, isInputEvent } from "../../input/queue.ts";
import { isScalar, type Scalar } from "../../input/params.ts";
import { LAST_SEED } from "../../math/seeds.ts";

export const FORMAT = "glowworm-recording", VERSION = 3;

/** The first line: all that a run depends on, but for its program and its input. */
export interface Header {
  format: typeof FORMAT;
  version: number;
  title: string;
  rate: number;
  seed: number;
  params: Record<string, Scalar>;
  engine: string;
  /** Marks a run that began in version 1. See `version_1.ts`. */
  math?: "engine";
  /** The first value of each `sim.saved`, as JSON text. */
  saved?: Record<string, string>;
}

/** Every other line: one thing that happened in a tick. */
export interface Entry {
  tick: number;
  input?: InputEvent;
  checksum?: string;
  /** The message of the error that ended the run. */
  error?: string;
}

/** A recording, as its text is parsed. */
export interface RecordingData {
  header: Header;
  entries: Entry[];
}

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isJson: Test = (value) => isText(value) && parseLine(value as string) !== undefined;
const isUpTo = (max: number): Test => (n) =>
  Number.isInteger(n) && (n as number) >= 0 && (n as number) <= max;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const HEADER: Record<string, Test> = {
  version: (value) => value !== 0 && isUpTo(VERSION)(value),
  title: isText,
  rate: Number.isFinite,
  seed: isUpTo(LAST_SEED),
  params: (value) => isObject(value) && Object.values(value).every(isScalar),
  engine: isText,
  math: (value) => value === undefined || value === "engine",
  saved: (value = {}) => isObject(value) && Object.values(value).every(isJson),
};

const EVENTS: Record<string, Test> = {
  input: isInputEvent,
  checksum: (value) =>
    isText(value) && (value as string).split(" ").every((part) => /^[0-9a-f]{8}$/.test(part)),
  error: isText,
};

/** The error for a recording of more bytes than the limit. */
export function tooLarge(name: string): HostError {
  return new HostError(
    `${name} is over the limit of ${count(LIMITS.recording / 1e6)} MB for a recording.`,
  );
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function checkHeader(name: string, line: string): Header {
  const header = parseLine(line);
  if (!isObject(header) || header.format !== FORMAT) {
    if (line.includes(FORMAT) && line[0] === "{") {
      throw new HostError(`The header of ${name} is damaged: it is not one JSON object.`);
    }
    const cause = line.includes("\0")
      ? "it is binary, or was saved as UTF-16. Save it as UTF-8"
      : `it begins ${show(line)}, not with a whole header line`;
    throw new HostError(`${name} is not a Glowworm recording: ${cause}.`);
  }
  if (typeof header.version === "number" && header.version > VERSION) {
    throw new HostError(
      `${name} is in format version ${header.version}, and this Glowworm reads up to ${VERSION}. ` +
        "Use a newer Glowworm.",
    );
  }
  const bad = Object.keys(HEADER).find((key) => !HEADER[key](header[key]));
  if (bad) throw new HostError(`The header of ${name} is damaged: ${bad} is ${show(header[bad])}.`);
  return header as unknown as Header;
}

/** What is wrong with an entry that comes after `previous`, if anything. */
function fault(entry: unknown, previous: Entry | undefined): string | undefined {
  if (!isObject(entry)) return "it is not one JSON object";
  const { tick, ...rest } = entry, [kind, extra] = Object.keys(rest);
  if (!isUpTo(Number.MAX_SAFE_INTEGER)(tick)) return `its tick is ${show(tick)}`;
  if (!Object.hasOwn(EVENTS, kind) || extra) return "it must have one of input, checksum and error";
  if (!EVENTS[kind](entry[kind])) return `its ${kind} is not valid`;
  if (previous?.error !== undefined) return "it comes after the error that ended the run";
  // Input comes first in a tick, and none comes before the first.
  const earliest = (previous?.tick ?? 0) + +(kind === "input" && !previous?.input);
  return (tick as number) < earliest ? "it is out of order" : undefined;
}

/** Reads a recording. `name` is for messages. */
export function parseRecording(text: string, name: string): RecordingData {
  if (text.length > LIMITS.recording) throw tooLarge(name);
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const first = lines.findIndex((line) => line !== "");
  if (first < 0) throw new HostError(`${name} is empty.`);
  const recording: RecordingData = { header: checkHeader(name, lines[first]), entries: [] };
  for (let n = first + 1; n < lines.length; n++) {
    if (lines[n] === "") continue;
    const entry = parseLine(lines[n]), problem = fault(entry, recording.entries.at(-1));
    // A kill can cut the last line short. It then has no line break, and no closing brace.
    if (entry === undefined && n === lines.length - 1 && lines[n][0] === "{") break;
    if (problem) throw new HostError(`Line ${n + 1} of ${name} is damaged: ${problem}.`);
    recording.entries.push(entry as Entry);
  }
  return recording;
}

/** One line of a recording, with its line break. */
export function jsonLine(part: Header | Entry): string {
  return `${JSON.stringify(part)}\n`;
}

/** The text of a whole recording. */
export function recordingText({ header, entries }: RecordingData): string {
  return jsonLine(header) + entries.map(jsonLine).join("");
}

/** The tick that a recording reaches. */
export function lengthOf({ entries }: RecordingData): number {
  return entries.at(-1)?.tick ?? 0;
}
