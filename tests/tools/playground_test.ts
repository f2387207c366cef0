import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { pack, unpack } from "../../host/web/packed_text.ts";
import { TYPES_FILE } from "../../tools/playground/parts.ts";
import drafts from "../fixtures/playground_drafts_v1.json" with { type: "json" };
import { inBothBrowsers, inChromium } from "../support/browser.ts";
import { ENDLESS_LOOP, fastClock, RUNAWAY_RECURSION, simulationIn } from "../support/page.ts";
import { afterTests, once, sharedFolder } from "../support/shared.ts";
import { commandTest, deno, folder, root, runProgram, until } from "../support/system.ts";

const exampleFiles = readdirSync(join(root, "examples")).filter((name) => name.endsWith(".ts"));

const site = once(async () => {
  const { path } = sharedFolder();
  const built = await deno(["task", "--quiet", "gallery", path], { cwd: root });
  assert.equal(built.code, 0, built.err);
  return path;
});

/** The site, but for some files, on a plain file host, which takes `.ts` for video as most do. */
async function hosted(without = []) {
  const path = await site();
  const types = { html: "text/html", js: "text/javascript", ts: "video/mp2t" };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const name = new URL(url).pathname.slice(1), file = join(path, name);
    const bytes = without.includes(name) ? undefined : await Deno.readFile(file).catch(() => {});
    const headers = { "content-type": types[file.split(".").at(-1)] ?? "image/png" };
    return new Response(bytes, { headers, status: bytes ? 200 : 404 });
  });
  afterTests(() => server.shutdown());
  return `http://127.0.0.1:${server.addr.port}`;
}

/** TypeScript takes seconds to start in each tab, so only `typedHost` has it. */
const host = once(() => hosted([TYPES_FILE])), typedHost = once(hosted);

const counter = (stride, more = "") =>
  `import { run, simulation } from "glowworm";
const stride: number = ${stride};
await run(simulation({ title: "Counter" }, (sim) => {
  const x$ = sim.model(0, (x) => x + stride + (sim.keys.pressed("Space") ? 1000 : 0));
  ${more}
  sim.measure("x", x$);
}));`;

const linkTo = async (code, from = host) =>
  `${await from()}/playground.html#code=${await pack(code)}`;

/** The playground with some code in it, as from a link. */
const opened = async (open, code, from) => playgroundIn(await open(await linkTo(code, from)));

function playgroundIn(page) {
  return Object.assign(page, simulationIn(page), {
    /** The names in a group of the menu. */
    listed: (group) =>
      page.$$eval(`optgroup[label="${group}"] option`, (all) => all.map(({ text }) => text)),
    /** The code that the address holds. */
    linked: () => unpack(page.url().split("#code=")[1] ?? "").catch(() => {}),
    pick: (label) => page.selectOption("select", { label }),
    async control(key) {
      await page.focus(".cm-content");
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    },
    code: () => page.text(".cm-content"),
    async paste(text) {
      await page.control("a");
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
        const program = frame && {
          ...simulationIn(frame),
          evaluate: (...args) => frame.evaluate(...args),
          hasFocus: () => frame.evaluate(() => document.hasFocus()),
        };
        return program && await program.measure(name) === String(value) && program;
      }),
  });
}

inBothBrowsers(
  "an edit keeps the moment, an error is marked on its line, and an endless loop loses no work",
  async (open) => {
    const page = await opened(open, counter(1), typedHost), first = await page.running("x", 0);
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
    await page.has(".problem", /^Line 5.*endless loop/);
    await page.paste(counter(3, `\n${RUNAWAY_RECURSION}`));
    await page.has(".problem", /^Line 6.*endless loop/);
    await page.paste(counter(4));
    await page.running("x", 1020);
    assert.equal(await page.shows(".problem"), false);

    await page.reload();
    await page.has(".cm-content", /stride: number = 4/);
    await page.push("Undo");
    await page.has(".cm-content", /fib\(100\)/);
  },
);

/** Source text that seems to take eight seconds, and then returns. */
const SLOW = `${fastClock(16)} for (let n = 0; n < 50_000; n++);`;

inBothBrowsers("only its author stops a program that was not just typed", async (open) => {
  const page = await opened(open, counter(1, "sim.script(function* () { for (;;) yield 1e-6; });"));
  await (await page.running("x", 0)).step(2);
  const questions = [];
  let stops = false;
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    (stops ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });
  await page.paste(counter(2, SLOW));
  await page.push("Keep going");
  await page.running("x", 4);
  // It is now known to need that long.
  await page.paste(counter(3, SLOW));
  await page.running("x", 6);
  assert.match(questions.join("|"), /^[^|]* at line 5\. Stop it\?$/);

  stops = true;
  await page.goto(await linkTo(counter(1, RUNAWAY_RECURSION)));
  await page.has(".problem", /^Line 5.*was stopped/);
});

inBothBrowsers("a picture that was clicked keeps the keyboard through an edit", async (open) => {
  // The new program waits, so that the click is on the old one.
  const waits = 'await new Promise((go) => addEventListener("message", go));';
  const page = await opened(open, counter(1)), first = await page.running("x", 0);
  await first.step(1);
  await page.paste(waits + counter(2));
  await until("there are two", async () => (await page.$$("iframe")).length === 2);
  await page.mouse.click(...await first.spot(0.5, 0.5));
  await until("the first has gone", () =>
    page.$$eval("iframe", ([newer, older]) => {
      if (older) newer.contentWindow.postMessage({}, "*");
      return !older;
    }));
  const second = await page.running("x", 2);
  await until("it has the focus", () => second.hasFocus());
  await page.keyboard.press("Space");
  await page.running("x", 1004);
});

inChromium("another program begins at tick 0, and so does Run", async (open) => {
  const page = await opened(open, counter(1));
  await (await page.running("x", 0)).step(5);
  await page.paste(`import { run, simulation } from "glowworm";
    await run(simulation({}, (sim) => {
      sim.measure("ticks", sim.model(0, (n) => n < 3 ? n + 1 : (sim.stop(), n)));
    }));`);
  await (await page.running("ticks", 0)).step(1);
  await page.push("Run");
  await (await page.running("ticks", 3)).push("Undo");
  await page.running("ticks", 1);
});

inChromium(
  "a link always opens its code, and an edit is a sketch with its own address",
  async (open) => {
    const page = await opened(open, counter(1)), link = page.url();
    await page.running("x", 0);
    await page.paste(counter(2));
    await until("the address has it", async () => await page.linked() === counter(2));
    await page.goto(link);
    await page.has(".cm-content", /number = 1/);
    await page.paste(counter(3));
    assert.deepEqual(await page.listed("Your sketches"), ["Counter", "Counter 2"]);

    await page.push("Rename");
    await page.keyboard.type("By threes\n");
    await page.push("New");
    await page.has(".cm-content", /"Sketch"/);
    await page.pick("By threes");
    await page.has(".cm-content", /number = 3/);
    await page.push("Delete");
    await page.has(".notice", /"By threes" is under Deleted/);
    await page.reload();
    await page.has(".cm-content", /"Sketch"/);
    assert.deepEqual(await page.listed("Your sketches"), ["Counter", "Sketch"]);
    await page.pick("By threes");
    await page.push("Restore");
    await page.button("Delete");
    assert.deepEqual(await page.listed("Your sketches"), ["Counter", "By threes", "Sketch"]);
    await page.push("Undo");
    await page.has(".cm-content", /number = 1/);
  },
);

inChromium("typing in a second tab leaves the first its code and its undo", async (open) => {
  const first = await opened(open, counter(1));
  await first.running("x", 0);
  await first.paste(counter(2));
  const second = playgroundIn(await first.context().newPage());
  await second.goto(`${await host()}/playground.html`);
  await second.has(".cm-content", /number = 2/);
  await second.paste(counter(3));
  await first.has(".notice", /kept as "Counter 2"/);
  await until("it is listed", async () => (await second.listed("Your sketches")).length === 2);
  await second.pick("Counter 2");
  await second.has(".cm-content", /number = 2/);
  await second.pick("Counter");
  await second.has(".cm-content", /number = 3/);
  await first.push("Undo");
  await first.has(".cm-content", /number = 1/);
});

inChromium("the drafts that 0.2.0 stored are sketches", async (open) => {
  const localStorage = Object.entries(drafts).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: await host(), localStorage }] };
  const page = playgroundIn(await open(`${await host()}/playground.html`, { storageState }));
  await page.has(".cm-content", /my own/);
  assert.deepEqual(await page.listed("Your sketches"), ["Jump", "From a friend", "Poster"]);
  for (const [n, key] of Object.keys(drafts).sort().entries()) {
    await page.selectOption("select", { index: n });
    await until("it is whole", async () => await page.linked() === drafts[key]);
  }
  await until("the poster runs", async () => (await page.title()).startsWith("Poster"));
});

inChromium("a beginner's slips are named, and a hint is no error", async (open) => {
  const page = await opened(
    open,
    'import { simulation } from "glowworm";\nconst idle = simulation({}, () => {});',
    typedHost,
  );
  await page.has(".problem", /not called run.*await run\(idle\);/);
  for (
    const [slip, advice] of [
      ["sim.tutle();", /Did you mean turtle\?/],
      [
        "const turtle = sim.turtle(); tutle.forward(9);",
        /tutle is not defined.* Did you mean turtle\?/,
      ],
      ["hsv(0, 1, 1);", /Import it: import { hsv } from "glowworm";/],
    ]
  ) {
    await page.paste(counter(1, slip));
    await page.has(".problem", advice);
  }
  await page.push("Save .html");
  await page.has(".notice", /Only a program that runs/);

  await page.paste(
    counter(
      1,
      "sim.view(sim.model(1), (pen) => pen.circle(x, 0, 9)); let x = 0; sim.ticks$.subscribe(() => x++);",
    ),
  );
  await (await page.running("x", 0)).push("Play");
  await page.has(".advice", /^Hint\s+Line 5: .*would now draw something else/);
  assert.equal(await page.shows(".problem"), false);
});

inChromium("the console shows errors and maps, and stays where it is scrolled to", async (open) => {
  const says = `console.error(new Error("Oh"), new Map([["a", { b: 1 }]]));
    sim.ticks$.subscribe(({ count }) => count > 1 ? console.log("tick", count) : alert(count));`;
  const page = await opened(open, counter(1, says)), program = await page.running("x", 0);
  await page.has(".log [data-level=error]", /^Error: Oh Map{ 'a' => { b: 1 } }$/);
  await program.step(200);
  await page.has(".log", /tick 200$/);
  await page.$eval(".log", (log) => log.scrollTop = 0);
  await program.step(1);
  // The report of the line is due before this timer.
  await program.evaluate(() => new Promise((later) => setTimeout(later, 200)));
  assert.equal(await page.$eval(".log", (log) => log.scrollTop), 0);
  await page.$eval(".log", (log) => log.scrollTop = 1e6);
  await page.has(".log", /Error: Oh[^]*tick 201$/);
});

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
    const page = await opened(open, counter("'one'"), typedHost), { keyboard } = page;
    await page.has(".cm-lintRange-warning", /^stride$/);
    await page.control("End");
    await keyboard.type("stride");
    await page.has(".cm-tooltip-autocomplete [aria-selected]", /^stride/);
    // For its first 75 ms, the list takes no key in any case.
    await page.evaluate(() => new Promise((later) => setTimeout(later, 100)));
    await keyboard.press("Enter");
    assert.match(await page.text(".cm-activeLine"), /^\s*$/);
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
  assert.doesNotMatch(out, /codemirror|sucrase|marked|loupe|npm:\/?typescript/);
});

inChromium(
  "the site has the manual, whose programs and examples open in the playground",
  async (open) => {
    const manual = join(await site(), "manual"), all = (folder) => readdirSync(join(root, folder));
    let links = "";
    for (const name of ["index.md", ...all("docs")].filter((name) => name.endsWith(".md"))) {
      const html = Deno.readTextFileSync(join(manual, name.replace(/md$/, "html")));
      for (const [, link, file] of html.matchAll(/<(?:a href|img src)="(([^"#]+)[^"]*)"/g)) {
        assert.ok(
          /^https:/.test(file) || existsSync(join(manual, file)),
          `${name} links to ${link}`,
        );
        links += `${link} `;
      }
    }
    for (const name of exampleFiles) {
      assert.ok(links.includes(`playground.html#${name.slice(0, -3)} `), name);
    }
    const page = await open(`${await host()}/playground.html`);
    const index = await page.getByRole("link", { name: "Manual" }).evaluate(({ href }) => href);
    for (const [link, title] of [["Tutorial", "Face"], ["The turtle", "The turtle"]]) {
      await page.goto(index);
      await page.locator("nav").getByRole("link", { name: link }).click();
      await page.getByRole("link", { name: "Open in the playground" }).first().click();
      await page.frameLocator("iframe").getByRole("heading", { name: title }).waitFor();
    }
  },
);

inChromium("the gallery links to a working page of each example", async (open) => {
  const page = await open(pathToFileURL(join(await site(), "index.html")).href, { offline: true });
  const links = await page.locator("nav a").evaluateAll((all) => all.map(({ href }) => href));
  assert.equal(links.length, exampleFiles.length);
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
