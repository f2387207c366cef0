// What a user's hands do to an instance. Each runs one tick.

/** Moves the pointer to a place on the screen. */
export function moveTo(run, x, y) {
  run.input.pointerMove(x, y);
  run.step();
}

export function pressAt(run, x, y, button = 0) {
  run.input.pointerMove(x, y);
  run.input.pointerDown(button);
  run.step();
}

export function lift(run, button = 0) {
  run.input.pointerUp(button);
  run.step();
}

export function tap(run, x, y) {
  run.input.pointerMove(x, y);
  run.input.pointerDown();
  lift(run);
}

export function tapKey(run, code) {
  run.input.keyDown(code);
  run.input.keyUp(code);
  run.step();
}
