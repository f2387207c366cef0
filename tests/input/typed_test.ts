import assert from "node:assert/strict";
import { runOf } from "../../instance.ts";
import { record, replay, simulation, start } from "../../mod.ts";

const line = (sim) => {
  let text = "";
  sim.keys.typed$.subscribe((typed) => typed === "\n" ? sim.stop(text) : text += `<${typed}>`);
};

const form = simulation({}, (sim) => {
  const lines$ = sim.model([]);
  sim.script(function* () {
    for (;;) lines$.value.push(yield* sim.scene(line));
  });
  return lines$;
});

Deno.test("text comes a character at a time, each to the scene of the moment, and replays", () => {
  using run = start(form);
  const recording = record(run);
  run.input.type("é🙂\nb\b\n");
  run.step(2);
  using again = replay(form, recording.text());
  again.step(again.length);
  for (const { state } of [run, again]) assert.deepEqual(state.value, ["<é><🙂>", "<b><\b>"]);
  assert.throws(() => run.input.type(7), /input.type: what is typed must be text/);
});

Deno.test("a run takes text only while a subscriber can hear it", () => {
  using run = start(simulation({}, (sim) => sim.scene(line)));
  const takesAfter = (action) => {
    run.state[action]();
    return runOf(run).input.keyboard.typing;
  };
  assert.deepEqual(["pause", "resume", "stop"].map(takesAfter), [false, true, false]);
});
