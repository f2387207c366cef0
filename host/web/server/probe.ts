// A saved program may load other assets than the one that started the server did. So it is started
// afresh, as far as its call of `run`, to report them.

import { runDeno } from "../build/run_deno.ts";
import { PROBE } from "../page_data.ts";
import { packAssets } from "../build/assets.ts";

/** What a program had loaded, or tried to, and either its title or why it never called `run`. */
export type Report = ReturnType<typeof packAssets> & { title?: string; errorText?: string };

function write(file: string, title?: string): void {
  Deno.writeTextFileSync(file, JSON.stringify({ title, ...packAssets() }));
}

/** The probed program's side. It does not return. */
export function report(file: string, title: string): never {
  write(file, title);
  Deno.exit();
}

// This module is loaded before the probed program, so that one which fails still names its files.
const reportFile = Deno.permissions.querySync({ name: "env", variable: PROBE }).state ===
    "granted" && Deno.env.get(PROBE);
for (const type of ["error", "unhandledrejection"]) {
  if (reportFile) addEventListener(type, () => write(reportFile));
}

/** The server's side. */
export async function probe(signal: AbortSignal): Promise<Report> {
  const file = Deno.makeTempFileSync({ prefix: "glowworm-" });
  try {
    const { errorText = "The program ended without calling run." } = await runDeno(
      ["run", "-A", "--quiet", `--preload=${import.meta.url}`, Deno.mainModule, ...Deno.args],
      { env: { [PROBE]: file }, signal },
    );
    const found: Report = JSON.parse(Deno.readTextFileSync(file) || '{"assets":[],"files":[]}');
    return found.title === undefined ? { ...found, errorText } : found;
  } finally {
    Deno.removeSync(file);
  }
}
