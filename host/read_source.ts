import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { mistake } from "../errors/mistake.ts";

/** The bytes of an image, from a URL or from a path that is relative to the working folder. */
export async function readSource(source: string | URL): Promise<Uint8Array> {
  const isUrl = /^(https?|file|data|blob):/.test(String(source));
  const url = isUrl ? new URL(source) : pathToFileURL(resolve(source as string));
  let problem: string;
  try {
    if (url.protocol === "file:") return await Deno.readFile(url);
    const response = await fetch(url);
    if (response.ok) return await response.bytes();
    await response.body?.cancel();
    problem = `the server answered ${response.status} ${response.statusText}.`;
  } catch (error) {
    problem = error instanceof Deno.errors.NotFound
      ? "there is no such file. For one beside the program, pass new URL(name, import.meta.url)."
      : (error as Error).message;
  }
  throw mistake("loadImage", `cannot read ${url.href.slice(0, 200)}: ${problem}`);
}
