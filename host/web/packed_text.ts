// Packed text is gzip in URL-safe base64, for links and for the scripts of a page.

/** Packed text comes from links too, and a small one could unpack to gigabytes. */
const MAX_BYTES = 50_000_000;

export async function pack(text: string): Promise<string> {
  const gzipped = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Rejects text that is damaged or cut short. */
export async function unpack(packed: string): Promise<string> {
  const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      if ((size += chunk.length) > MAX_BYTES) throw new Error("It is too large.");
      next.enqueue(chunk);
    },
  });
  return await new Response(bytes.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit))
    .text();
}
