import assert from "node:assert/strict";
import { commandTest, deno, folder, serve } from "./support/system.ts";

commandTest("by URL, with no config and no permission, a model steps and types flow", async () => {
  await using server = serve();
  using dir = folder();
  dir.write(
    "main.ts",
    `import { rx, simulation, start } from "${server.url}/mod.ts";
    import { interval, Observable } from "npm:rxjs";
    const walk = simulation({}, (sim) => {
      const at$ = sim.model({ x: 0 }, (at, { dt }) => {
        at.x += 60 * dt;
      });
      // @ts-expect-error: the state has no y.
      sim.view(at$, (pen, at) => pen.circle(at.x, at.y, 5));
      // @ts-expect-error: an update returns the same type.
      void (() => sim.model(0, (n) => n.toFixed()));
      sim.measure("beats", interval(500));
      return { at$ };
    });
    using instance = start(walk);
    instance.step(60);
    console.log(instance.measures.beats, Observable === rx.Observable);
    const x: number = instance.state.at$.value.x;
    console.log(x);`,
  );
  const result = await deno(["run", "--check", "--quiet", "--allow-import", "main.ts"], {
    cwd: dir.path,
  });
  assert.deepEqual(result, { code: 0, out: "1 true\n60\n", err: "" });
});

commandTest("an example runs by URL, with its image, from an empty folder", async () => {
  await using server = serve();
  using dir = folder();
  const args = ["run", "-A", "--quiet", `${server.url}/examples/forest.ts`, "--out", "a.png"];
  assert.equal((await deno(args, { cwd: dir.path })).err, "");
  assert.ok(Deno.statSync(dir.file("a.png")).size > 50_000);
});

commandTest("a stream from another copy of RxJS is refused", async () => {
  using dir = folder();
  const program = dir.program(`sim.view(other.of(1), () => {});`);
  dir.write("program.ts", `import * as other from "npm:rxjs@6.6.7";\n${dir.read("program.ts")}`);
  const { err } = await deno(["run", program, "--headless"], { cwd: dir.path });
  assert.match(err, /another copy of RxJS.*Import \{ rx \}/);
});
