// TypeScript's language service, in a worker. The compiler and the files come before this script.

import type { ts as TypeScript } from "../../deps/typescript.ts";
import { TOOLKIT } from "./parts.ts";

declare const ts: typeof TypeScript;
/** The toolkit's source, the types of RxJS and of the language, and the examples, by path. */
declare const files: Record<string, string>;

const MAIN = "/examples/your program.ts", GLOBALS = "/globals.d.ts";

files[GLOBALS] = `declare const console: Record<
  "log" | "info" | "debug" | "warn" | "error",
  (...values: unknown[]) => void
>;
declare class URL { constructor(url: string, base?: string); readonly href: string }
interface ImportMeta { main: boolean; url: string }`;

/** The browser has many more globals than these, so an unknown name is left for the run to find. */
const UNKNOWN_NAME = [2304, 2552, 2584];

const UNKNOWN_PROPERTY = [2339, 2551];

const settings: TypeScript.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts"],
  paths: { [TOOLKIT]: ["/mod.ts"], "npm:rxjs*": ["/rxjs/index.d.ts"] },
  allowImportingTsExtensions: true,
  strict: true,
  // A learner need not write types.
  noImplicitAny: false,
  types: [],
};

let version = 0;

const service = ts.createLanguageService({
  getCompilationSettings: () => settings,
  getScriptFileNames: () => [MAIN, GLOBALS, "/mod.ts"],
  getScriptVersion: (file) => String(file === MAIN ? version : 0),
  getScriptSnapshot: (file) =>
    file in files ? ts.ScriptSnapshot.fromString(files[file]) : undefined,
  getCurrentDirectory: () => "/",
  getDefaultLibFileName: () => "/lib/lib.es5.d.ts",
  fileExists: (file) => file in files,
  readFile: (file) => files[file],
});

const describe = (
  found?: {
    displayParts?: TypeScript.SymbolDisplayPart[];
    documentation?: TypeScript.SymbolDisplayPart[];
  },
) =>
  found && {
    type: ts.displayPartsToString(found.displayParts),
    about: ts.displayPartsToString(found.documentation),
  };

const answers = {
  completions: (at: number) =>
    (service.getCompletionsAtPosition(MAIN, at, {})?.entries ?? [])
      .filter(({ kind }) => kind !== "warning")
      .map(({ name, kind, sortText }) => ({
        name,
        kind: kind as string,
        rank: parseInt(sortText),
      })),
  completion: (at: number, name: string) =>
    describe(service.getCompletionEntryDetails(MAIN, at, name, {}, undefined, {}, undefined)),
  hover: (at: number) => describe(service.getQuickInfoAtPosition(MAIN, at)),
  syntaxError() {
    const [first] = service.getSyntacticDiagnostics(MAIN);
    return first && {
      message: ts.flattenDiagnosticMessageText(first.messageText, "\n"),
      line: first.file.getLineAndCharacterOfPosition(first.start).line + 1,
    };
  },
  /** Each name or property that does not exist, with the one that TypeScript thinks was meant. */
  unknownNames: () =>
    service.getSemanticDiagnostics(MAIN)
      .filter(({ code }) => [...UNKNOWN_NAME, ...UNKNOWN_PROPERTY].includes(code))
      .map(({ code, start = 0, length = 0, messageText }) => ({
        name: files[MAIN].slice(start, start + length),
        isProperty: UNKNOWN_PROPERTY.includes(code),
        meant: ts.flattenDiagnosticMessageText(messageText, "\n").match(/mean '(.*)'\?/)?.[1],
      })),
  warnings: () =>
    service.getSemanticDiagnostics(MAIN).filter(({ code }) => !UNKNOWN_NAME.includes(code))
      .map(({ start = 0, length = 0, messageText }) => ({
        from: start,
        to: start + length,
        message: ts.flattenDiagnosticMessageText(messageText, "\n"),
      })),
};

/** What the worker can be asked about a program. */
export type Answers = typeof answers;

onmessage = ({ data: { code, question, values }, ports: [port] }) => {
  if (code !== files[MAIN]) version++;
  files[MAIN] = code;
  port.postMessage(Reflect.apply(answers[question as keyof Answers], undefined, values));
};
