import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { mistake } from "../errors/mistake.ts";

/** Every image, font and sound that has been asked for, in order, so that a page can carry them. */
export const assetsRead: { source: string | URL; file?: string; bytes?: Uint8Array }[] = [];

/** The bytes of a file, from a URL or from a path that is relative to the working folder. */
export async function readSource(
  call: string,
  source: string | URL,
): Promise<{ bytes: Uint8Array; file?: string }> {
  const isUrl = /^(https?|file|data|blob):/.test(String(source));
  const url = isUrl ? new URL(source) : pathToFileURL(resolve(source as string));
  const note: typeof assetsRead[0] = {
    source,
    file: url.protocol === "file:" ? fileURLToPath(url) : undefined,
  };
  assetsRead.push(note);
  let problem: string;
  try {
    if (note.file) return { bytes: note.bytes = await Deno.readFile(url), file: note.file };
    const response = await fetch(url);
    if (response.ok) return { bytes: note.bytes = await response.bytes() };
    await response.body?.cancel();
    problem = `the server answered ${response.status} ${response.statusText}.`;
  } catch (error) {
    problem = error instanceof Deno.errors.NotFound
      ? "there is no such file. For one beside the program, pass new URL(name, import.meta.url)."
      : (error as Error).message;
  }
  throw mistake(call, `cannot read ${url.href.slice(0, 200)}: ${problem}`);
}

/** Whether the bytes of an image are SVG. Every other format begins with a signature. */
export function isSvg(bytes: Uint8Array): boolean {
  return /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 1024)));
}
