import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ESBUILD } from "../../../deps/esbuild.ts";
import {
  eachMapping,
  encodedMappings,
  originalPositionFor,
  TraceMap,
} from "../../../deps/trace_mapping.ts";
import { HostError, TOOLKIT_FILE } from "../../../errors/mistake.ts";
import { type DenoOptions, runDeno } from "./run_deno.ts";
import { applyEdits, type Edit } from "./syntax.ts";

/** Flags that leave out the modules that only Deno ever loads. */
export const DENO_SIDE = ["host/cli/command", "platform/skia", "platform/audio"].flatMap((module) =>
  ["ts", "js"].map((extension) => `--external=*/${module}.${extension}`)
);

const TARGET = "safari16.4";

/** A local file's path, or else its URL. */
const nameOf = (url: string): string => url.startsWith("file:") ? fileURLToPath(url) : url;

const OURS = nameOf(new URL("../../..", import.meta.url).href);

/** The URL of one of the toolkit's modules. In the npm package they end in .js. */
export function moduleUrl(name: string): string {
  return import.meta.url.replace(/host\/web\/build\/bundle(?=\.[jt]s$)/, name);
}

/** Whether a path or a URL is of one of the toolkit's own files. */
export function isToolkitFile(file: string): boolean {
  return file.startsWith(OURS) && TOOLKIT_FILE.test(file.slice(OURS.length).replaceAll("\\", "/"));
}

/** Whether a path or a URL is of the user's own file, and not the toolkit's or a package's. */
export function isUserFile(file: string): boolean {
  return !isToolkitFile(file) && !/[\\/](node_modules|npm[\\/][^\\/]+\.[^\\/]+)[\\/]/.test(file);
}

/** A place in a file as messages show it: its name and line, and below them that line's text. */
export function describePlace(file: string, line: number, text = ""): string {
  const quoted = text.split(/\r\n?|\n/)[line - 1]?.trim().slice(0, 120);
  const name = file.includes("://") ? file : relative(".", file);
  return `${name}:${line}${quoted ? `\n  ${quoted}` : ""}`;
}

/** The folder from which Deno finds the same settings and import map that it has for the program. */
export function projectFolder(): string | undefined {
  return Deno.mainModule.startsWith("file:") ? dirname(nameOf(Deno.mainModule)) : undefined;
}

/** A file that went into a bundle. */
export interface Source {
  /** Its path, or its URL. */
  file: string;
  text: string;
  isUserFile: boolean;
}

interface BundleOptions {
  signal?: AbortSignal;
  without?: string[];
  keepNames?: boolean;
}

/** Code for a browser, and the files that went into it. */
export interface Script {
  readonly code: string;
  readonly sources: Source[];
}

/** The text of all the user's own files in a script. */
export function userText({ sources }: Script): string {
  return sources.flatMap(({ text, isUserFile }) => isUserFile ? text : []).join("\n");
}

/** Gives the arguments with which Deno writes a script to the file `output`. */
type Command = (output: string) => string[];

/** Runs a command, and gives what `read` makes of its output, which lies in a temporary folder. */
async function build<T>(
  command: Command,
  options: DenoOptions,
  read: (output: string) => T,
): Promise<T> {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "glowworm-" }));
  const output = join(folder, "page.js");
  try {
    const { errorText } = await runDeno(command(output), options);
    if (errorText === undefined) return read(output);
    const cause = errorText.replace(/\nerror: bundling failed$/, "");
    throw new HostError(`Cannot make a page of this program.\n${cause}`);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** The command that gives code the syntax of `TARGET`. Deno's bundler has no option for that. */
function lowering(code: string, output: string, flag: string): string[] {
  const input = join(dirname(output), "modern.js");
  Deno.writeTextFileSync(input, code);
  const command = `run -A --quiet --no-config --no-lock ${ESBUILD} --log-level=error ` +
    `--format=esm --target=${TARGET} --tree-shaking=true --legal-comments=eof ${flag}`;
  return [...command.split(" "), input, `--outfile=${output}`];
}

/** A module and all that it imports, as one script with a source map. */
export class Bundle implements Script {
  private constructor(
    readonly code: string,
    private readonly map: TraceMap,
    readonly sources: Source[],
  ) {}

  /**
   * The bundle of the module at a URL, in the newest syntax and with readable names. Imports that
   * are spelt as in `without` stay imports. `keepNames` is explained in names.ts.
   */
  static of(
    entry: string,
    { signal, without = [], keepNames }: BundleOptions = {},
  ): Promise<Bundle> {
    const command = "bundle --quiet --platform=browser --sourcemap=external --allow-import";
    const flags = [...DENO_SIDE, ...without.map((name) => `--external=${name}`)];
    if (keepNames) flags.push("--keep-names");
    return Bundle.#make(
      (output) => [...command.split(" "), ...flags, "--output", output, entry],
      { cwd: projectFolder(), signal },
    );
  }

  /** Runs a command of Deno's that writes a script and its map. */
  static #make(command: Command, options: DenoOptions): Promise<Bundle> {
    return build(command, options, (output) => {
      const map = JSON.parse(Deno.readTextFileSync(`${output}.map`));
      const urls: string[] = map.sources.map((source: string) =>
        source.match(/https?:\/.*/)?.[0].replace(/:\/+/, "://") ??
          new URL(source, pathToFileURL(output)).href
      );
      const sources = urls.map(nameOf).map((file, n) => (
        { file, text: map.sourcesContent[n] ?? "", isUserFile: isUserFile(file) }
      ));
      const code = Deno.readTextFileSync(output).replace(/^#!.*/, "");
      return new Bundle(code, new TraceMap({ ...map, sources: urls }), sources);
    });
  }

  /** This bundle in the syntax of Safari 16.4. */
  lowered(signal?: AbortSignal): Promise<Bundle> {
    const { sources, sourcesContent, names } = this.map;
    const map = { version: 3, sources, sourcesContent, names, mappings: encodedMappings(this.map) };
    return Bundle.#make((output) => {
      Deno.writeTextFileSync(join(dirname(output), "modern.map"), JSON.stringify(map));
      const code = `${this.code}\n//# sourceMappingURL=modern.map`;
      return lowering(code, output, "--sourcemap=external");
    }, { signal });
  }

  /** The same, minified and with no source map. */
  async minified(): Promise<Script> {
    const command: Command = (output) => lowering(this.code, output, "--minify");
    return { code: await build(command, {}, Deno.readTextFileSync), sources: this.sources };
  }

  /** This bundle with edits. They move no line, so the source map still finds lines. */
  edited(edits: Edit[]): Bundle {
    return new Bundle(applyEdits(this.code, edits), this.map, this.sources);
  }

  /** The place in the user's files of a line (from 1) and column (from 0) of the bundle. */
  locate(line: number, column: number): string | undefined {
    if (line < 1) return undefined;
    const found = originalPositionFor(this.map, { line, column: Math.max(0, column) });
    const source = this.#source(found.source);
    return source?.isUserFile ? describePlace(source.file, found.line!, source.text) : undefined;
  }

  /** The place in the user's files of an offset in the bundle. */
  locateOffset(offset: number): string | undefined {
    const before = this.code.slice(0, offset).split("\n");
    return this.locate(before.length, before.at(-1)!.length);
  }

  /** An error message with the user's own names, where the bundler has made `ball` into `ball2`. */
  withOwnNames(message: string): string {
    const lines = this.code.split("\n"), own = new Map<string, string>();
    eachMapping(this.map, ({ name, source, generatedLine }) => {
      if (!name || !this.#source(source)?.isUserFile) return;
      for (const word of lines[generatedLine - 1].match(/[\w$]+/g) ?? []) {
        if (word.startsWith(name) && /^\d+$/.test(word.slice(name.length))) own.set(word, name);
      }
    });
    return message.replace(/[\w$]+/g, (word) => own.get(word) ?? word);
  }

  #source(url: string | null): Source | undefined {
    return this.sources[this.map.resolvedSources.indexOf(url!)];
  }
}
