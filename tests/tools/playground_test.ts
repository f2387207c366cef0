import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { pack } from "../../host/web/packed_text.ts";
import { examples } from "../../tools/examples.ts";
import { inBothBrowsers, inChromium } from "../support/browser.ts";
import { ENDLESS_LOOP, simulationIn } from "../support/page.ts";
import { afterFile, once, sharedFolder } from "../support/shared.ts";
import { commandTest, deno, folder, root, runProgram, until } from "../support/system.ts";

/** The site, with two examples in its gallery. */
const site = once(async () => {
  const { path } = sharedFolder();
  const built = await deno(["task", "--quiet", "gallery", path, "pong", "poster"], { cwd: root });
  assert.equal(built.code, 0, built.err);
  return path;
});

/** The site on a plain file host, which takes `.ts` for video as most do. */
const host = once(async () => {
  const path = await site();
  const types = { html: "text/html", js: "text/javascript", ts: "video/mp2t" };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const file = join(path, new URL(url).pathname);
    const bytes = await Deno.readFile(file).catch(() => {});
    const headers = { "content-type": types[file.split(".").at(-1)] ?? "image/png" };
    return new Response(bytes, { headers, status: bytes ? 200 : 404 });
  });
  afterFile(() => server.shutdown());
  return `http://127.0.0.1:${server.addr.port}`;
});

const counter = (stride, more = "") =>
  `import { run, simulation } from "glowworm";
const stride: number = ${stride};
await run(simulation({ title: "Counter" }, (sim) => {
  const x$ = sim.model(0, (x) => x + stride + (sim.keys.pressed("Space") ? 1000 : 0));
  ${more}
  sim.measure("x", x$);
}));`;

/** The playground with some code in it, as from a link. */
async function opened(open, code) {
  const page = await open(
    `${await host()}/playground.html#code=${await pack(code)}`,
  );
  return Object.assign(page, {
    code: () => page.text(".cm-content"),
    async paste(text) {
      await page.focus(".cm-content");
      await page.keyboard.down("Control");
      await page.keyboard.press("a");
      await page.keyboard.up("Control");
      await page.$eval(".cm-content", (content, text) => {
        const paste = new Event("paste", { bubbles: true });
        content.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => text } }));
      }, text);
    },
    /** The running program, once its measure has a value. */
    running: (name, value) =>
      until(`${name} is ${value}`, async () => {
        const [shown, ...others] = await page.$$("iframe");
        const frame = others.length === 0 && await shown?.contentFrame().catch(() => {});
        const program = frame && simulationIn(frame);
        return program && await program.measure(name) === String(value) && program;
      }),
  });
}

inBothBrowsers(
  "an edit keeps the moment, an error is marked on its line, and an endless loop loses no work",
  async (open) => {
    const page = await opened(open, counter(1)), first = await page.running("x", 0);
    await first.push("Step");
    await first.isAt(1);
    await page.keyboard.press("Space");
    await first.isAt(2);
    await first.step(3);
    await page.running("x", 1005);
    await page.paste(counter(2));
    await page.running("x", 1010);

    await page.paste(counter(2, "let = = 1;"));
    await page.has(".problem", /^Line 5/);
    await page.paste(
      counter(2, "sim.ticks$.subscribe(({ count }) => count < 3 || sim.keys.held('w'));"),
    );
    await page.has(".problem", /^Line 5.*Did you mean "KeyW"/);
    await page.has(".cm-lintRange-error", /^sim/);
    await page.paste(counter(3, ENDLESS_LOOP));
    await page.has(".problem", /^Line 5.*loop was stopped/);
    await page.paste(counter(4, "console.log('stride', { stride });"));
    await page.running("x", 1020);
    await page.has(".log", /stride {"stride":4}/);
    assert.equal(await page.shows(".problem"), false);

    await page.reload();
    await page.has(".cm-content", /stride: number = 4/);
    await page.push("Reset");
    await page.has(".cm-content", /stride: number = 1/);
  },
);

inBothBrowsers("shared code cannot reach the editor's page or its storage", async (open) => {
  const attempts = ["parent.document.title", "parent.localStorage.length", "sessionStorage.length"];
  const tries = attempts.map((attempt) => `try { ${attempt}; reached++; } catch {}`).join("\n");
  const page = await opened(
    open,
    counter(1, `let reached = 0; ${tries} sim.measure("reached", () => reached);`),
  );
  await page.running("reached", 0);
});

inChromium(
  "it completes the toolkit's names, imports them, and warns of a wrong type",
  async (open) => {
    const page = await opened(open, counter("'one'")), { keyboard } = page;
    await page.has(".cm-lintRange-warning", /^stride$/);
    await page.focus(".cm-content");
    await keyboard.down("Control");
    await keyboard.press("End");
    await keyboard.up("Control");
    await keyboard.type("simulation({}, (s) => s.view((p) => p.polyg");
    await page.has(".cm-tooltip-autocomplete [aria-selected]", /^polygon/);
    await page.has(".cm-completionInfo", /points/);
    await keyboard.type("on([], hs");
    await page.has(".cm-tooltip-autocomplete [aria-selected]", /^hsv/);
    await until("it is accepted", async () => {
      await page.click(".cm-tooltip-autocomplete [aria-selected]").catch(() => {});
      return /^import { hsv, run, simulation }[^]*\[\], hsv\)/.test(await page.code());
    });
  },
);

inChromium(
  "an example opens, and is shared by a link and saved as a page and as a program",
  async (open) => {
    using dir = folder();
    const page = await opened(open, counter(1));
    await page.running("x", 0);
    // One imports another example, and one has an image.
    for (const name of ["fireflies", "forest"]) {
      await page.choose("select", name);
      await until(name, async () => (await page.title()).toLowerCase().startsWith(name));
      dir.write(`${name}.ts`, await page.saved("Save .ts"));
    }
    const html = dir.write("forest.html", await page.saved("Save .html"));
    await page.push("Share");
    const link = await (await page.waitForSelector(".notice input")).evaluate(({ value }) => value);
    assert.deepEqual([await page.shows(".problem"), page.errors], [false, []]);

    await (await open(link)).has(".cm-content", /const title = "Forest"/);
    await (await open(pathToFileURL(html).href)).has("h1", /Forest/);
    for (const name of ["fireflies.ts", "forest.ts"]) {
      const { code, err } = await runProgram(name, ["--headless", "--ticks=1"], { cwd: dir.path });
      assert.equal(code, 0, err);
    }
  },
);

commandTest("one who imports the toolkit fetches none of the playground's packages", async () => {
  const { out } = await deno(["info", "--no-config", "--no-lock", "mod.ts"], { cwd: root });
  assert.match(out, /npm:\/?rxjs/);
  assert.doesNotMatch(out, /codemirror|sucrase|npm:\/?typescript/);
});

Deno.test("the gallery has every example", () => {
  const files = [...Deno.readDirSync(join(root, "examples"))].map(({ name }) => name);
  assert.deepEqual(
    examples.map(({ name }) => `${name}.ts`).sort(),
    files.filter((name) => name.endsWith(".ts")).sort(),
  );
});

inChromium("the gallery links to a working page of each example that it has", async (open) => {
  const page = await open(pathToFileURL(join(await site(), "index.html")).href, { offline: true });
  const links = await page.locator("nav a").evaluateAll((all) => all.map(({ href }) => href));
  assert.equal(links.length, 2);
  for (const link of links) {
    await page.goto(link);
    await page.isAt(0);
    await page.step(2);
  }
  await page.push("Source");
  await page.getByRole("dialog").getByText("simulation").first().waitFor();
  await page.push("Close");
  await page.getByRole("link", { name: "Gallery" }).click();
  await page.getByRole("link", { name: "Write your own" }).click();
  await page.frameLocator("iframe").getByRole("heading", { name: "Jump" }).waitFor();
  assert.deepEqual(page.errors, []);
});
