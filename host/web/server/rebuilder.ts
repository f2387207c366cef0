import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { HostError } from "../../../errors/mistake.ts";
import { programToServe } from "../build/scripts.ts";
import {
  type Bundle,
  describePlace,
  isUserFile,
  projectFolder,
  userText,
} from "../build/bundle.ts";
import { FileWatch } from "./file_watch.ts";
import { readImports } from "../build/imports.ts";
import { keysNamedIn } from "../build/named_keys.ts";
import { packAssets } from "../build/assets.ts";
import type { PackedAsset, PageData } from "../page_data.ts";
import { probe } from "./probe.ts";

/** After this long, the page gets a saved program that has not called `run` yet. */
const SLOW_START_MS = 3000;

const LAUNCH_ID = crypto.randomUUID();

const SLOW = "The saved program has not called run yet. If it is in an endless loop, the page " +
  "will find the line.";

/** Each place where Deno looks for the program's settings and import map. */
function settingsFiles(folder = projectFolder()): string[] {
  if (folder === undefined) return [];
  const here = ["deno.json", "deno.jsonc"].map((name) => join(folder, name));
  return dirname(folder) === folder ? here : [...here, ...settingsFiles(dirname(folder))];
}

/** An error message of Deno's, with the user's line first and the stack left out. */
function lineFirst(errorText: string): string {
  const message = errorText.replace(/^Cannot make a page.*\n/, "").split(/\n\s+at |\nerror: /)[0]
    .replace(/^error: (Uncaught (\(in promise\) )?(Error: )?)?/, "");
  for (const [, url, line] of errorText.matchAll(/^\s+at .*?(file:.+?):(\d+):\d+/gm)) {
    // Deno escapes the path in some messages, and not in others.
    const spellings = [url.replace(/[%#?]/g, encodeURIComponent), url];
    const file = spellings.map((each) => new URL(each)).find(existsSync);
    if (!file || !isUserFile(fileURLToPath(file))) continue;
    // Deno quotes the line that threw, which may be the toolkit's, and underlines it.
    const bare = message.replace(/\n.*\n\s*\^+$|\n\s+\|\n[^]*/, "");
    const place = describePlace(fileURLToPath(file), Number(line), Deno.readTextFileSync(file));
    return `${place}\n\n${bare}`;
  }
  return message;
}

/** Whether some work is still under way after so many milliseconds. */
function outlasts(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(true), milliseconds);
    work.then(() => resolve(false), reject).finally(() => clearTimeout(timer));
  });
}

/** Builds the page again whenever one of the program's files is saved. */
export class Rebuilder implements Disposable {
  /** Why the latest build failed. */
  error: string | undefined;
  readonly listeners: Set<() => void> = new Set();
  readonly #watch = new FileWatch(() => this.#rebuild());
  #building = new AbortController();

  private constructor(public program: Bundle, public title: string, public data: PageData) {}

  /** Begins with the program that this process is running. */
  static async start(title: string, data: PageData): Promise<Rebuilder> {
    const readAt = Date.now(), imports = await readImports(), { assets, files } = packAssets();
    const rebuilder = new Rebuilder(await programToServe(imports), title, data);
    rebuilder.#adopt(rebuilder.program, assets);
    rebuilder.#watch.add([...imports.files, ...files, ...settingsFiles()], readAt);
    return rebuilder;
  }

  #adopt(program: Bundle, assets: PackedAsset[]): void {
    const keys = keysNamedIn(userText(program));
    this.program = program;
    this.data = { ...this.data, assets, keys, build: `${LAUNCH_ID} ${crypto.randomUUID()}` };
  }

  /** A build that is still under way is ended, since it may never end by itself. */
  async #rebuild(): Promise<void> {
    this.#building.abort();
    const { signal } = this.#building = new AbortController(), readAt = Date.now();
    const build = async (): Promise<Bundle | HostError> => {
      const imports = await readImports(signal);
      this.#watch.add(imports.files, readAt);
      return await programToServe(imports, signal).catch((error) => {
        if (error instanceof HostError) return error;
        throw error;
      });
    };
    try {
      const probing = probe(signal);
      const [program, isSlow] = await Promise.all([build(), outlasts(probing, SLOW_START_MS)]);
      signal.throwIfAborted();
      // Prefer the bundler's error. It has the line of a fault in JSON, and Deno's has not.
      if (program instanceof HostError) return this.#announce(lineFirst(program.message));
      // Only the page's copy of the program has guards, which can tell where it is.
      if (isSlow) {
        console.error(SLOW);
        this.#adopt(program, this.data.assets);
        this.#announce(undefined);
      }
      const { files, errorText, title, assets } = await probing;
      this.#watch.add(files, readAt);
      if (errorText !== undefined) {
        // The page meets that error too, and has a line even for a loop that fills the memory.
        return isSlow ? undefined : this.#announce(lineFirst(errorText));
      }
      this.title = title!;
      if (isSlow && JSON.stringify(assets) === JSON.stringify(this.data.assets)) return;
      this.#adopt(program, assets);
      this.#announce(undefined);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  #announce(error: string | undefined): void {
    this.error = error;
    if (error) console.error(error);
    for (const listener of this.listeners) listener();
  }

  [Symbol.dispose](): void {
    this.#building.abort();
    this.#watch[Symbol.dispose]();
  }
}
