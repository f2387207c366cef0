// What the running program imports, as its files now are.

import { fileURLToPath } from "node:url";
import { isUserFile, moduleUrl, projectFolder } from "./bundle.ts";
import { runDeno } from "./run_deno.ts";

/** A module, as `deno info` lists it. */
interface Module {
  specifier: string;
  dependencies?: { specifier: string; code?: { specifier?: string } }[];
}

export interface Imports {
  /** The user's files, those that are missing, empty or broken included. */
  files: string[];
  /** The specifiers that they use for the toolkit, and for no other file. */
  toolkit: string[];
}

export async function readImports(signal?: AbortSignal): Promise<Imports> {
  const args = ["info", "--json", "--allow-import", Deno.mainModule];
  const { output, errorText } = await runDeno(args, { cwd: projectFolder(), piped: true, signal });
  const all: Module[] = errorText === undefined ? JSON.parse(output).modules : [];
  const modules = all.filter(({ specifier }) =>
    specifier.startsWith("file:") && isUserFile(fileURLToPath(specifier))
  );
  const imports = modules.flatMap(({ dependencies = [] }) => dependencies).filter(({ code }) =>
    code
  );
  const spellings = (ours: boolean): string[] =>
    imports.filter(({ code }) => (code!.specifier === moduleUrl("mod")) === ours)
      .map(({ specifier }) => specifier);
  return {
    files: modules.map(({ specifier }) => fileURLToPath(specifier)),
    toolkit: spellings(true).filter((spelling) => !spellings(false).includes(spelling)),
  };
}
