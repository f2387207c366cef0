import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inBothBrowsers, inChromium } from "../../support/browser.ts";
import { ENDLESS_LOOP } from "../../support/page.ts";
import { commandTest, folder, mod, root, served, until } from "../../support/system.ts";

const jump = (gravity, more = "") =>
  `const wind = sim.param("wind", 0, { min: 0, max: 9, step: 1 });
  const gravity = sim.param("gravity", ${gravity});
  const hero$ = sim.model({ x: 0, y: 0, vy: 0 }, (hero, { count }) => {
    if (sim.keys.pressed("Space")) hero.vy = 100;
    if (hero.vy) hero.y += hero.vy -= gravity.value;
    hero.x += wind.value;
    ${more}
  });
  sim.measure("x", () => hero$.value.x);
  sim.measure("y", () => hero$.value.y);`;

/** Listens as a page does. `next` saves something, and gives what the server then says. */
async function listenTo(server) {
  const events = new EventSource(`${server.url}events`), heard = [];
  events.onmessage = ({ data }) => heard.push(JSON.parse(data));
  await until("it is connected", () => heard.length);
  return {
    async next(save, error) {
      const from = heard.length;
      save();
      const fits = (news) => error ? error.test(news.error ?? "") : !news.error;
      await until("it answers", () => heard.slice(from).some(fits))
        .catch(() =>
          assert.fail(`Wanted ${error}, and heard ${JSON.stringify(heard.slice(from))}`)
        );
    },
    [Symbol.dispose]: () => events.close(),
  };
}

inBothBrowsers("an edit keeps the moment, through errors and an endless loop", async (open) => {
  using dir = folder();
  await using server = await served(dir.program(jump(1)));
  const page = await open(server.url);
  await page.isAt(0);
  await page.step(5);
  await page.keyboard.press("Space");
  await page.isAt(6);
  await page.slide("wind", 2);
  await page.step(3);
  await page.measures("y", 99 + 98 + 97 + 96);

  dir.program(jump(10));
  await page.measures("y", 90 + 80 + 70 + 60);
  const now = async () => [await page.tick(), await page.measure("x"), await page.text(".hint")];
  const paused = [9, "6", "Paused. Each press or stroke runs one tick."];
  assert.deepEqual(await now(), paused);

  // The program imports a run too, so the bundler gives this one another name.
  dir.program(jump(10, "const run = [][0]; if (count === 3) run(1);"));
  await page.has(".error", /^\S*program\.ts:9\n.*run\(1\);\n\nrun is not a function/);
  dir.program(`${jump(10)} throw new Error("Not yet");`);
  await page.has(".error", /Not yet/);
  dir.program(jump(10, `if (count === 7) ${ENDLESS_LOOP}`));
  await until("it says so", () => /stuck in a loop at \S*program\.ts:9/.test(server.err));
  dir.program(jump(20));
  await page.measures("y", 80 + 60 + 40 + 20);
  assert.deepEqual([await now(), await page.shows(".error")], [paused, false]);

  server.kill("SIGINT");
  await page.has(".banner", /server has stopped/);
  assert.equal((await server.done).code, 0);
});

inChromium("a long rebuild can be skipped, and a run that was playing plays on", async (open) => {
  using dir = folder();
  await using server = await served(dir.program(jump(20)));
  const page = await open(server.url);
  await page.isAt(0);
  await page.step(1200);
  await page.push("Play");
  await page.button("Pause");
  // With these slow ticks, 1200 take longer than the test would ever wait.
  dir.program(jump(20, "for (const end = Date.now() + 150; Date.now() < end;);"));
  await until("it shows progress", () => page.shows(".winding"));
  await page.push("Skip");
  await page.has(".hint", /goes on to/);
  await page.button("Pause");
});

inChromium("a served program that imports RxJS itself shares it with the toolkit", async (open) => {
  using dir = folder();
  const program = dir.program(`sim.measure("same", () => of(1) instanceof rx.Observable);`);
  dir.write("program.ts", `import { of } from "npm:rxjs@7.8.2";\n${dir.read("program.ts")}`);
  await using server = await served(program);
  await (await open(server.url)).measures("same", true);
});

commandTest(
  "whatever mends an error reloads the page, in a project with an odd path and an import map",
  async () => {
    using dir = folder();
    const project = dir.file("zoë #1 100%"), at = (name) => `${project}/${name}`;
    const write = (name, text) => {
      Deno.mkdirSync(at(name).replace(/[^/]*$/, ""), { recursive: true });
      Deno.writeTextFileSync(at(name), text);
    };
    const main = (first) =>
      write(
        "main.ts",
        `import { loadImage, run, simulation } from "toolkit";\n${first}\nawait run(simulation({}, () => {}));`,
      );
    write("deno.json", JSON.stringify({ imports: { toolkit: mod } }));
    main("");
    await using server = await served(pathToFileURL(at("main.ts")).href, ["--web"], {
      cwd: dir.path,
    });
    using news = await listenTo(server);

    write("parts/a.ts", "\nlet = = 1;");
    await news.next(
      () => main('import "./parts/a.ts";'),
      /^zoë #1 100%\/parts\/a\.ts:2\n {2}let = = 1;/,
    );
    const json = 'import data from "./data/b.json" with { type: "json" }; console.log(data);';
    await news.next(() => write("parts/a.ts", json), /not found.*b\.json/);
    await news.next(() => write("parts/data/b.json", '{\n"a" 1}'), /^\S.*b\.json:2\n {2}"a" 1/);
    await news.next(() => write("parts/data/b.json", "{}"));

    write("fresh/a.ts", "");
    await news.next(() => {
      Deno.renameSync(at("parts"), at("old"));
      Deno.renameSync(at("fresh"), at("parts"));
    });
    await news.next(() => write("parts/a.ts", "throw new Error('Oh');"), /a\.ts:1\n.*\n\nOh$/);

    const image = 'await loadImage(new URL("art/tree.jpg", import.meta.url));';
    await news.next(() => main(image), /^\S.*main\.ts:2\n[^]*no such file/);
    await news.next(() => cpSync(`${root}/examples/forest_floor.png`, at("art/tree.jpg")));
  },
);

commandTest(
  "a saved endless loop is reported, and is ended by the next save or by Ctrl-C",
  async () => {
    using dir = folder();
    const good = dir.read(dir.program("") && "program.ts");
    await using server = await served(dir.file("program.ts"));
    using news = await listenTo(server);
    const spinning = async () => {
      const loop = `Deno?.writeTextFileSync(${JSON.stringify(dir.file("pid"))}, \`\${Deno.pid}\`);`;
      const stuck = "for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);";
      const save = () => dir.write("program.ts", `typeof Deno; ${loop} ${stuck}\n${good}`);
      dir.write("pid", "");
      await news.next(save, /endless loop/);
      return `/proc/${await until("it spins", () => dir.read("pid"))}`;
    };
    const first = await spinning();
    await news.next(() => dir.write("program.ts", good));
    const second = await spinning();
    server.kill("SIGINT");
    await server.done;
    await until("both have gone", () => !existsSync(first) && !existsSync(second));

    // The same address keeps the program's saved values.
    await using again = await served(dir.write("program.ts", good));
    assert.equal(again.url, server.url);
  },
);
