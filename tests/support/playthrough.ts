// Plays and replays simulations in the same way in Deno and on a page.

import { record, replay, start } from "../../mod.ts";

/** The recording of two seconds of a simulation, with every kind of input. */
export function play(program, params) {
  using instance = start(program, { seed: 7, params });
  const recording = record(instance), { input } = instance;
  for (const [turn, key] of ["ArrowUp", "KeyD", "Space", "ArrowLeft", "KeyS", "KeyW"].entries()) {
    input.keyDown(key);
    input.pointerDown();
    input.pointerMove(150.5 + 71 * turn, 400 - 37 * turn);
    input.wheel(turn % 2 ? 48 : -77.5);
    instance.step(10);
    input.pointerMove(200 + 53 * turn, 130.25 + 41 * turn);
    input.pointerUp();
    input.keyUp(key);
    instance.step(10);
  }
  return recording.text();
}

/** Replays a recording to its end, and returns how many ticks that was. It throws if it diverges. */
export function playBack(program, text) {
  using again = replay(program, text);
  again.step(again.length);
  return again.stats.ticks;
}
