import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { applyEdits } from "../../../host/web/build/syntax.ts";
import { pageHtml } from "../../../host/web/html.ts";
import { pack, unpack } from "../../../host/web/packed_text.ts";
import { FileWatch } from "../../../host/web/server/file_watch.ts";
import { folder, until } from "../../support/system.ts";

Deno.test("packed text comes back whole, and is refused when cut short or over 50 MB", async () => {
  const text = "Zoë's 🐛\n".repeat(100), packed = await pack(text);
  assert.match(packed, /^[\w-]+$/);
  assert.equal(await unpack(packed), text);
  await assert.rejects(unpack(packed.slice(0, -8)));
  const huge = gzipSync(Buffer.alloc(50_000_001), { level: 1 }).toString("base64url");
  await assert.rejects(unpack(huge), /too large/);
});

Deno.test("a parameter's text cannot end the element that holds a page's data", () => {
  const data = { assets: [], params: { name: "</script><b>" } };
  const [, json] = pageHtml("", data, "").match(/id="glowworm-data">(.*?)<\/script>/);
  assert.deepEqual(JSON.parse(json), data);
});

Deno.test("an edit of several lines leaves the later lines where they were", () => {
  assert.equal(applyEdits("a(`1\n2`);\nb();", [{ start: 2, end: 7, text: "0" }]), "a(0\n);\nb();");
});

Deno.test("a file that was saved between being read and being watched counts as changed", async () => {
  using dir = folder();
  let changed = false;
  using watch = new FileWatch(() => changed = true);
  watch.add([dir.write("a.ts", "")], Date.now() - 60_000);
  await until("it is reported", () => changed);
});
