import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inChromium, unpacked } from "../../support/browser.ts";
import { once, sharedFolder } from "../../support/shared.ts";
import {
  commandTest,
  eventually,
  example,
  folder,
  mod,
  root,
  runProgram,
  served,
} from "../../support/system.ts";

/** A copy of the toolkit, under a path that a URL has to escape. */
const oddCopy = once(() => {
  const copy = sharedFolder().file("zoë #1 100%");
  const filter = (path) => !/^(\.git|tests|docs|bench|gallery)/.test(path.slice(root.length));
  cpSync(root, copy, { recursive: true, filter });
  return copy;
});

commandTest(
  "the bouncing ball's page is under 300 kB, also from an odd path, with nothing of the editor",
  async () => {
    using dir = folder();
    const ball = pathToFileURL(join(oddCopy(), "examples/bounce.ts")).href;
    assert.equal((await runProgram(ball, ["--out", dir.file("a.html")])).err, "");
    assert.ok(Deno.statSync(dir.file("a.html")).size < 300_000);
    assert.doesNotMatch(
      unpacked(dir.read("a.html")),
      /WebSocket|LoopCheck|cm-editor|glowwormGuest/,
    );
    const [, notices] = dir.read("a.html").match(/<!--([^]*)-->/);
    assert.match(notices, /^[^*]*\* rxjs 7.*\n.*Google, Inc\., Netflix[^]*?Apache License/);
    assert.match(notices, /\* d3-force .*\n {2}Copyright.*Bostock[^]*?Permission to use, copy/);
    const words = (text) => text.replace(/\W+/g, " ");
    for (const part of Deno.readTextFileSync(join(root, "LICENSE")).split("\n\n")) {
      assert.ok(words(notices).includes(words(part)), part);
    }
    await using server = await served(ball, []);
    await eventually(() => assert.match(server.err, /^No window can open/));
  },
);

commandTest(
  "a program that would be a dead page is refused, with the cause and the line",
  async () => {
    const cases = [
      [
        "Deno.readTextFileSync(import.meta.filename);",
        /uses Deno\.readTextFileSync at \S*program\.ts:3/,
      ],
      ['import("node:fs");', /imports node:fs at \S*program\.ts:3/],
      ["sim.model(process.env.HOME);", /uses process\.env at \S*program\.ts:3/],
      [
        'const url = new URL("a.csv", import.meta.url);\nsim.after(1, () => fetch(url));',
        /fetches.*:4/,
      ],
      ['sim.after(1, () => fetch("./a.csv"));', /fetches a file beside it at \S*program\.ts:3/],
      [`import("${new URL("deps/skia_canvas.ts", mod)}");`, /imports skia-canvas/],
    ];
    await Promise.all(cases.map(async ([setup, message]) => {
      using dir = folder();
      const { code, err } = await runProgram(dir.program(setup), ["--out", dir.file("a.html")]);
      assert.match(err, message);
      assert.deepEqual([code, dir.list()], [1, ["program.ts"]]);
    }));
  },
);

commandTest("a program that only seems to need Deno is made into a page", async () => {
  const cases = [
    'if (typeof Deno !== "undefined") Deno.cwd();',
    `const process = { step: "Deno.serve" }; sim.model(process.step + 'import("node:fs")');
    sim.keys.down$.subscribe(() => fetch(\`data:,\${process.step}\`));`,
  ];
  await Promise.all(cases.map(async (setup) => {
    using dir = folder();
    assert.equal((await runProgram(dir.program(setup), ["--out", dir.file("a.html")])).err, "");
  }));
});

const withPaths = once(async () => {
  const dir = sharedFolder(), image = dir.file("floor.png");
  cpSync(example("forest").replace(".ts", "_floor.png"), image);
  const program = dir.write(
    "program.ts",
    `import { loadImage, run, simulation } from "${mod}";
    const folder = ${JSON.stringify(dir.path)}, name = ["floor"].join();
    const images = [
      await loadImage(${JSON.stringify(image)}),
      await loadImage(new URL("${pathToFileURL(image)}")),
      await loadImage(folder + "/floor.png"),
      await loadImage(\`${dir.path}/\${name}.png\`),
    ];
    // The toolkit has a Network and a clamp too.
    class Network { static make = () => new Network(); }
    function clamp() {}
    await run(simulation({}, (sim) => {
      class Wolf {}
      const hunt = () => {}, named = [Network.make().constructor, clamp, new Wolf().constructor, hunt];
      sim.measure(named.map((each) => each.name).join(), () => 1);
      sim.measure("loaded", () => images.length);
    }));`,
  );
  assert.equal((await runProgram(program, ["--out", dir.file("a.html")])).err, "");
  return dir;
});

inChromium(
  "classes and functions have the names on a page that they have in Deno",
  async (open) => {
    const page = await open(pathToFileURL((await withPaths()).file("a.html")).href);
    await page.has("figcaption", /^Network,clamp,Wolf,hunt/);
  },
);

inChromium("an absolute path to an image is not in the page, and the image is", async (open) => {
  const dir = await withPaths();
  assert.ok(!unpacked(dir.read("a.html")).includes(dir.path.split("/").at(-1)));
  await (await open(pathToFileURL(dir.file("a.html")).href)).measures("loaded", 4);
});
