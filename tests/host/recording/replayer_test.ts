import assert from "node:assert/strict";
import { record, replay, simulation, start } from "../../../mod.ts";
import { arcade } from "../../fixtures/arcade.ts";
import { walker } from "../../fixtures/walker.ts";

const stored = (name) =>
  Deno.readTextFileSync(new URL(`../../fixtures/${name}.jsonl`, import.meta.url));
const old = stored("recording_v2");

/** Replays a recording to its end, and gives a new recording of that. */
function recordedAgain(text, program = walker) {
  using again = replay(program, text);
  const recording = record(again);
  again.step(again.length);
  return recording.text();
}

Deno.test("a recording of 0.3.0 replays with its typed text, stored values and scenes", () => {
  const text = stored("arcade_v3");
  using again = replay(arcade, text);
  assert.deepEqual(again.measures, { name: "Ada", score: 40 });
  again.step(again.length);
  assert.deepEqual(again.measures, { name: "Zoë 🐛 after Bo", score: 130 });
  for (const input of ["type", "stored", "keyDown", "pointerUp"]) {
    const without = text.split("\n").filter((line) => !line.includes(`["${input}"`)).join("\n");
    assert.throws(() => recordedAgain(without, arcade), /diverged/, input);
  }
});

Deno.test("a recording of version 2 is recorded again as version 3, with the same entries", () => {
  const [header, ...entries] = recordedAgain(old).split("\n");
  assert.equal(JSON.parse(header).version, 3);
  assert.deepEqual(entries, old.split("\n").slice(1));
});

Deno.test("only a recording of version 2 names the faults of 0.2.0 when it diverges", () => {
  const altered = (text) => () => recordedAgain(text.replace('"KeyD"', '"KeyA"'));
  assert.throws(
    altered(old),
    /diverged by tick 10 .*made with Glowworm 0\.2\.0.*pipes.*sim\.stop.*tweens.*integrate.*noise/,
  );
  assert.throws(altered(old), /reset\(\).*shared at the top.*summary/);
  assert.throws(altered(recordedAgain(old)), /^(?!.*0\.2\.0).*diverged by tick 10 .*Likely causes/);
});

Deno.test("a replay that stops before its recording ends has diverged", () => {
  const lasting = (last) =>
    simulation({}, (sim) => sim.ticks$.subscribe(({ count }) => count === last && sim.stop()));
  using first = start(lasting(9));
  const recording = record(first);
  first.step(20);
  assert.throws(
    () => recordedAgain(recording.text(), lasting(5)),
    /by tick 5 .*it stopped, and the recorded run went on to tick 9/,
  );
});

Deno.test("a line after the error that ended a run is refused", () => {
  const text = `${old}{"tick":40,"error":"Oh"}\n{"tick":41,"input":["blur"]}\n`;
  assert.throws(() => replay(walker, text), /Line 12 .* comes after the error/);
});
