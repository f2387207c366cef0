import assert from "node:assert/strict";
import { fc } from "../../../deps/fast_check.ts";
import { pong } from "../../../examples/pong.ts";
import { HostError } from "../../../errors/mistake.ts";
import { parseRecording, recordingText } from "../../../host/recording/format.ts";
import { record, replay, simulation, start } from "../../../mod.ts";
import { allOfMath } from "../../fixtures/all_of_math.ts";
import { herd } from "../../fixtures/herd.ts";
import { walker } from "../../fixtures/walker.ts";
import { DESKTOP, desktop } from "../../support/desktop.ts";
import { assertSameFrame, rgb } from "../../support/pictures.ts";
import {
  bytesFrom,
  commandTest,
  example,
  folder,
  launchDeno,
  runProgram,
  testWith,
  until,
} from "../../support/system.ts";

const fixture = (name) =>
  Deno.readTextFileSync(new URL(`../../fixtures/${name}.jsonl`, import.meta.url));
const stored = fixture("recording_v1");

function replayed(text, program = walker) {
  using again = replay(program, text);
  again.step(again.length);
  return { ticks: again.stats.ticks, ...again.measures };
}

Deno.test("recordings of format version 1 replay whole", () => {
  assert.deepEqual(replayed(stored), { ticks: 35, x: 20.5 });
  assert.deepEqual(replayed(fixture("herd_v1"), herd), { ticks: 20, met: 178 });
});

Deno.test("recordings of format version 2 replay whole, with every function of Math", () => {
  assert.deepEqual(replayed(fixture("recording_v2")), { ticks: 35, x: 28.5 });
  assert.deepEqual(replayed(fixture("all_of_math_v2"), allOfMath), { ticks: 120 });
});

Deno.test("any input replays to the same state and picture", async () => {
  const keys = fc.constantFrom("KeyW", "KeyS", "ArrowUp", "ArrowDown");
  const moves = fc.array(fc.tuple(fc.constantFrom("keyDown", "keyUp", "blur"), keys, fc.nat(40)));
  await fc.assert(
    fc.asyncProperty(moves, fc.nat(), async (all, seed) => {
      using game = start(pong, { seed });
      const recording = record(game);
      for (const [call, key, ticks] of all) game.input[call](key), game.step(ticks);
      using again = replay(pong, recording.text());
      again.step(again.length);
      assert.deepEqual([again.stats.ticks, again.state.ball$.value], [
        game.stats.ticks,
        game.state.ball$.value,
      ]);
      assertSameFrame(await again.frame(), await game.frame());
    }),
    { seed: 8, numRuns: 20 },
  );
});

Deno.test("a replay that strays stops, and says by when and why it may have", () => {
  let outside = 0;
  const careless = simulation(
    {},
    (sim) => void sim.model(0, (_, { count }) => count > 70 ? outside++ : 0),
  );
  using first = start(careless);
  const recording = record(first);
  first.step(200);
  using again = replay(careless, recording.text().replace(/Deno\/[\d.]+/, "Firefox/140"));
  assert.throws(
    () => again.step(200),
    /diverged by tick 120 \(it still agreed at tick 60\).*changed program.*wall clock.*recorded in Firefox\/140.*\*\* in place of Math\.pow/,
  );
  assert.deepEqual([again.stopped, again.stats.ticks], [true, 120]);
  assert.throws(() => replayed(stored.replace("410.5", "411.5")), /diverged by tick 10 /);
});

Deno.test("a recording as an editor saves it, or as a kill cuts it, still replays", () => {
  const whole = replayed(stored);
  assert.deepEqual(replayed(`\ufeff\r\n${stored.replaceAll("\n", " \r\n\r\n")}`), whole);
  assert.deepEqual(replayed(stored.trimEnd()), whole);
  for (let end = stored.indexOf("\n"); end < stored.length; end += 7) {
    const kept = stored.slice(0, end),
      ticks = [...kept.matchAll(/"tick":(\d+).*\}/g)].at(-1)?.[1] ?? 0;
    assert.equal(replayed(kept).ticks, Number(ticks));
  }
});

Deno.test("a recording that cannot be used gets a message with the cause", () => {
  const slips = [
    ["", /is empty/],
    ["tick,x\n1,2\n", /not a Glowworm recording: it begins "tick,x"/],
    [[...stored].join("\0"), /UTF-16/],
    [stored.replace('"version":1', '"version":4'), /format version 4.*newer Glowworm/],
    [stored.replace('"seed":7', '"seed":"7"'), /header.*damaged: seed is "7"/],
    [stored.replace("Walker", "Pong"), /is of "Pong", not of this program, "Walker"/],
    [stored.replace('"rate":10', '"rate":60'), /60 ticks a second/],
    [stored.replace('{"pace"', '{"gait"'), /diverged by tick 0.*unknown parameter "gait"/],
    [stored.replace('"KeyD"]', '"KeyD"'), /Line 3 .* damaged: it is not one JSON object/],
    [stored.replace("KeyD", "Key"), /Line 3 .* damaged: its input is not valid/],
    [stored.replace('"tick":20', '"tick":2'), /damaged: it is out of order/],
  ];
  for (const [text, message] of slips) assert.throws(() => replayed(text), message);
});

Deno.test("mangled recordings are read faithfully or refused, and never crash the reader", async () => {
  const junk = fc.oneof(
    fc.string(),
    fc.constantFrom("\n", "null", "[]", "{}", "-1", "1e999", '"__proto__"', ","),
  );
  const edits = fc.array(fc.tuple(fc.nat(stored.length), fc.nat(12), junk), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.property(edits, fc.constantFrom(stored, fixture("recording_v2")), (all, whole) => {
      const text = all.reduce(
        (so, [at, cut, add]) => so.slice(0, at) + add + so.slice(at + cut),
        whole,
      );
      try {
        const tape = parseRecording(text, "it");
        assert.deepEqual(
          parseRecording(recordingText(tape), "it").entries.length,
          tape.entries.length,
        );
        using again = replay(walker, text);
        again.step(Math.min(again.length, 100));
      } catch (error) {
        assert.ok(error instanceof HostError, error.stack);
      }
    }),
    { seed: 9, numRuns: 2000 },
  );
});

commandTest(
  "a run that ended in an error replays to that error, also one in a draw function",
  async () => {
    using dir = folder();
    const failing = "(t) => t < 1.5 || null.x";
    for (
      const setup of [
        `sim.time$.subscribe(${failing});`,
        `sim.view(sim.time$, (_, t) => (${failing})(t));`,
      ]
    ) {
      const tape = dir.file("run.jsonl"), program = dir.program(setup);
      await runProgram(program, ["--out", dir.file("a.gif"), "--record", tape]);
      const { code, err } = await runProgram(program, ["--headless", "--replay", tape]);
      assert.equal(code, 1);
      assert.match(err, /TypeError.*\(at tick 90\)/);
      const mended = await runProgram(dir.program(""), ["--headless", "--replay", tape]);
      assert.match(mended.err, /^The replay diverged by tick 90.*failed here.*this one did not/);
    }
  },
);

commandTest("after a kill, all that was written replays", async () => {
  using dir = folder();
  const tape = dir.write("run.jsonl", "");
  await using running = launchDeno([
    "run",
    "-A",
    example("pong"),
    "--headless",
    "--seconds",
    "1e8",
    "--record",
    tape,
  ]);
  await until("it has recorded a while", () => dir.read("run.jsonl").includes('"tick":2400'));
  running.kill();
  await running.done;
  assert.ok(replayed(dir.read("run.jsonl"), pong).ticks > 2000);
});

testWith(
  [...DESKTOP, "convert"],
  "Pong played in a window replays into a GIF, and a restart gets its own file",
  async () => {
    await using x = await desktop();
    using dir = folder();
    await using game = await x.open(example("pong"), [
      "--record",
      dir.file("run.jsonl"),
      "--seed",
      "random",
    ]);
    await x.xdotool("keydown w");
    await until(
      "the paddle is at the top",
      async () => rgb(await game.screenshot(), 40, 1)[2] === 240,
    );
    await x.xdotool("keyup w");
    // Two checksums are a simulated second apart, so the GIF has frames with the paddle at rest.
    await until("it has run on", () => /keyUp[^]*checksum[^]*checksum/.test(dir.read("run.jsonl")));
    await x.xdotool("key F5");
    await until("it has restarted", () => game.err.includes("Now recording"));
    game.kill("SIGINT");
    await game.done;
    assert.deepEqual(dir.list(), ["run.2.jsonl", "run.jsonl"]);
    const result = await runProgram(example("pong"), [
      "--replay",
      dir.file("run.jsonl"),
      "--out",
      dir.file("a.gif"),
    ]);
    assert.deepEqual([result.code, result.err], [0, ""]);
    const data = await bytesFrom("convert", [
      dir.file("a.gif"),
      ..."-coalesce -delete 0--2 -depth 8 rgba:-".split(" "),
    ]);
    // The ball may hide one of these pixels, but is too small to hide both.
    const colours = [1, 22].map((y) => rgb({ width: 800, data }, 40, y).join());
    assert.ok(colours.includes("76,201,240"), colours.join(" "));
  },
);
