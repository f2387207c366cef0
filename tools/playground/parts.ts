// What the parts of the playground hand to each other.

import type { History } from "../../host/page/history/timeline.ts";
import type { PackedAsset } from "../../host/web/page_data.ts";

/** The name by which a program in the playground imports the toolkit. */
export const TOOLKIT = "glowworm";

/** The global that holds the toolkit's exports, in a sandbox or a saved page. */
export const TOOLKIT_GLOBAL = "glowwormToolkit";

/** The folder of the site that has the toolkit's source, and the file that has the type checker. */
export const SOURCE_FOLDER = "glowworm", TYPES_FILE = "types.js";

/** Seconds after which a loop counts as endless. */
export const LOOP_LIMIT_SECONDS = 4;

/** What is built into the playground's page. */
export interface Parts {
  /** The toolkit, and the page's own script for a saved file and for a sandbox. */
  scripts: { toolkit: string; page: string; guest: string };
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
}

/** What a sandbox is started with. */
export interface Boot {
  scripts: string[];
  history?: History;
}

/** What a sandbox tells the editor. Its program can send anything, so none of it is trusted. */
export interface GuestMessage {
  /** The program's title, once it has something to show. */
  shown?: string;
  problem?: Problem;
  /** The latest lines of `console.log`. */
  log?: string;
  /** The answer to any message from the editor. */
  history?: History;
}
