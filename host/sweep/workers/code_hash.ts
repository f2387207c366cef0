import { registerHooks } from "node:module";
import { hashOf } from "../plan/program.ts";

/** In the npm package, modules end in .js. */
const TOOLKIT = import.meta.url.replace(/host\/sweep\/workers\/code_hash(?=\.[jt]s$)/, "mod");

function hashOfFile(url: string): string {
  try {
    return hashOf(Deno.readFileSync(new URL(url)));
  } catch {
    return "missing"; // The import fails too, with a better message.
  }
}

/** A remote module comes from Deno's cache, so this is the text that ran. */
async function hashOfRemote(url: string): Promise<string> {
  return hashOf((await import(url, { with: { type: "text" } })).default);
}

/**
 * Follows the imports of a module that is about to be loaded, and returns a function that hashes
 * the code imported so far. Paths do not count, so shards on different machines agree. Nor does the
 * toolkit, so a sweep can be resumed after an upgrade. Deno does not call the hook for imports of
 * JSON or text.
 */
export function watchCode(entry: string): () => Promise<string> {
  const hashes = new Map<string, string | undefined>();
  // A file is hashed as it is imported, since it may be edited while the program is still loading.
  const add = (url: string): void =>
    void hashes.set(url, url.startsWith("file:") ? hashOfFile(url) : undefined);
  add(entry);
  // A `load` hook would get each module's text, but it stops Deno from loading native code or Wasm.
  registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context), { url } = resolved;
      const isNew = /^(file|https?):/.test(url) && url !== TOOLKIT && !hashes.has(url);
      if (isNew && hashes.has(context.parentURL!)) add(url);
      return resolved;
    },
  });
  return async () => {
    const all = await Promise.all([...hashes].map(([url, hash]) => hash ?? hashOfRemote(url)));
    return hashOf(all.sort().join());
  };
}
