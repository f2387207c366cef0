import assert from "node:assert/strict";
import { parseFlags } from "../../host/cli/flags.ts";
import { Session } from "../../host/session.ts";
import { record, save, simulation, start, tone } from "../../mod.ts";
import { folder } from "../support/system.ts";

const counter = simulation({ rate: 50, width: 8, height: 8 }, (sim) => {
  sim.measure("time", sim.time$);
  sim.play(tone());
});

Deno.test("a restart repeats a seed that was picked at random", () => {
  using session = new Session(counter, { seed: "random" });
  assert.equal(session.begin({}).seed, session.begin({}).seed);
});

Deno.test("a length in seconds gains no tick from rounding", () => {
  // 1.1 × 50 is 55.00000000000001.
  assert.equal(new Session(counter, { seconds: 1.1 }).ticks, 55);
});

Deno.test("the last value of a flag counts, and a replay takes no seed or parameter", () => {
  assert.equal(parseFlags(["--seed", "1", "--seed", "2"]).seed, 2);
  for (const flag of ["--seed=1", "--set=a=1"]) {
    assert.throws(() => parseFlags(["--replay", "a.jsonl", flag]), /Give --replay or --se[et]/);
  }
});

Deno.test("skip shortens a replay, and makes any other run go on for longer", async () => {
  using dir = folder(), played = start(counter);
  const recording = record(played);
  played.step(100);
  const replay = dir.write("a.jsonl", recording.text());
  assert.equal((await save(counter, dir.file("a.wav"), { replay, skip: 1 })).ticks, 100);
  assert.equal((await save(counter, dir.file("a.wav"), { seconds: 2, skip: 1 })).ticks, 150);
});

Deno.test("a file that is replaced keeps its permissions", async () => {
  using dir = folder();
  const file = dir.write("a.wav", "earlier");
  Deno.chmodSync(file, 0o600);
  const { mode } = Deno.statSync(file);
  await save(counter, file, { ticks: 1 });
  assert.deepEqual([dir.read("a.wav").slice(0, 4), Deno.statSync(file).mode], ["RIFF", mode]);
});
