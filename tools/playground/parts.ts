// What the parts of the playground hand to each other.

import type { History } from "../../host/page/history/timeline.ts";
import type { PackedAsset } from "../../host/web/page_data.ts";

/** The name by which a program in the playground imports the toolkit. */
export const TOOLKIT = "glowworm";

/** The global that holds the toolkit's exports, in a sandbox or a saved page. */
export const TOOLKIT_GLOBAL = "glowwormToolkit";

/** The folder of the site that has the toolkit's source, and the file that has the type checker. */
export const SOURCE_FOLDER = "glowworm", TYPES_FILE = "types.js";

/** The function that is called after a program's last line. */
export const AT_END = "glowwormAtEnd";

/**
 * For how many milliseconds a program may keep the page busy: one that runs because its code is
 * being typed, before it is put off; and any other, before its author is asked whether to stop it.
 */
export const BUSY_MS = { typed: 500, asked: 5000 };

/** What is built into the playground's page. */
export interface Parts {
  /** The toolkit, and the page's own script for a saved file and for a sandbox. */
  scripts: { toolkit: string; page: string; guest: string };
  /** The licences of what a saved page includes. */
  licences: string;
  /** The names that the toolkit exports. */
  names: string[];
  /** By the name of their file, without ".ts". */
  examples: Record<string, { title: string; code: string }>;
  /** The images, fonts and sounds of the examples. */
  assets: PackedAsset[];
}

/** Something that is wrong with a program. Its line is counted from 1. */
export interface Problem {
  message: string;
  line?: number;
  /** Whether the program was only put off for being slow, and so may be right. */
  isSlow?: boolean;
}

/** What a sandbox hands on to the next. */
export interface Progress {
  history?: History;
  /** The longest that the program has kept the page busy and then returned, in milliseconds. */
  longest: number;
}

/** Why a program is run: it was opened or pasted, typed in, asked to go on, or asked to begin again. */
export type Reason = "open" | "type" | "continue" | "restart";

/** What a sandbox is started with. */
export interface Boot extends Progress {
  scripts: string[];
  reason: Reason;
}

/** A line of the console. `level` is the name of the method that wrote it. */
export interface LogLine {
  level: string;
  text: string;
}

/** How many lines of the console are kept. */
export const LOG_LINES = 1000;

/** What a sandbox tells the editor. Its program can send anything, so none of it is trusted. */
export interface GuestMessage {
  /** The program's title, once it has something to show. */
  shown?: string;
  problem?: Problem;
  hint?: Problem;
  /** The program's last line has run, and it has not called `run`. */
  noRun?: boolean;
  /** The console's new lines. */
  log?: LogLine[];
  /** The answer to any message from the editor. */
  progress?: Progress;
}
