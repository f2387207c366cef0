import type { Scalar } from "../../input/params.ts";
import type * as toolkit from "./toolkit.ts";

/** The program's own copy of the toolkit, which `run` hands to the page. */
export type Toolkit = typeof toolkit;

/** An image, font or sound that the program loads: the last part of its path, and a data URL. */
export interface PackedAsset {
  name: string;
  url: string;
}

/** What a page carries beside its program. */
export interface PageData {
  /** An exported page's scripts, as a packed JSON list. */
  scripts?: string;
  /** In the order that the program asks for them. */
  assets: PackedAsset[];
  /** The keys that the program's text names, for a touch screen to offer. */
  keys?: string[];
  seed?: number | "random";
  params?: Record<string, Scalar>;
  /** The tick at which the run ends. */
  ticks?: number;
  /** The text of a recording to play. */
  replay?: string;
  /** On a served page: the id of the server's launch, a space, and the id of the build. */
  build?: string;
  /** Whether the server wants the run recorded. */
  record?: boolean;
  /** Whether to show the picture alone. */
  bare?: boolean;
}

/** What a page tells its server while one of the program's loops does not end. */
export interface Stuck {
  build: string;
  stack: string;
  first: boolean;
}

/** The id of the element that holds the data as JSON. */
export const DATA_ID = "glowworm-data";

/** The name under which an asset is packed. It says nothing of the folders that it was in. */
export function assetName(source: string | URL): string {
  return String(source).replace(/[?#].*/s, "").replace(/.*[/\\]/s, "");
}

/** The variable that tells `run` only to report its assets, to the file that it names. */
export const PROBE = "GLOWWORM_PROBE";

/** The global function that a guarded program calls now and then. It may throw to end it. */
export const LOOP_CHECK = "glowwormLoopCheck";
