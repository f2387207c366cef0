import { SPEEDS } from "../../live/player.ts";
import { duration } from "../../../measure/units.ts";
import { change, el, setText } from "../dom/dom.ts";
import { iconButton, ICONS } from "../dom/icons.ts";
import type { Timeline } from "../history/timeline.ts";

/** The bar under the picture: play, step, restart, the timeline, the speed, and undo. */
export class Transport {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #undo: HTMLButtonElement;
  readonly #redo: HTMLButtonElement;
  readonly #slider: HTMLInputElement;
  readonly #speed: HTMLSelectElement;
  readonly #clock = el("span", { className: "clock" });
  #dragging = false;
  /** When the main button last changed between Play and Pause. */
  #changedAt = 0;

  constructor(private readonly timeline: Timeline) {
    const { player } = timeline;
    // Clicks queue up during a slow tick. Each does what the button showed at the time of the
    // click.
    this.#play = iconButton("Play", "Play (F6)", ({ timeStamp }) => {
      const saysPlay = this.#play.ariaLabel === "Play";
      timeline.play(timeStamp < this.#changedAt ? !saysPlay : saysPlay);
    });
    this.#play.className = "main";
    this.#step = iconButton("Step", "Step (F7)", () => timeline.step());
    const restart = iconButton("Restart", "Restart (F5)", () => timeline.restart());
    restart.className = "starts";
    this.#undo = iconButton("Undo", "Undo the last branch or restart", () => timeline.undo());
    this.#redo = iconButton("Redo", "Redo", () => timeline.redo());
    this.#slider = el("input", {
      type: "range",
      ariaLabel: "Timeline",
      oninput: () => timeline.seek(this.#slider.valueAsNumber),
      onpointerdown: () => this.#dragging = player.paused = true,
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => this.#dragging = false);
    }
    this.#speed = el(
      "select",
      { ariaLabel: "Speed", title: "Speed (F8, F9)" },
      ...SPEEDS.map((each) => el("option", { value: String(each) }, `${each}×`)),
    );
    this.#speed.onchange = () => player.speed = Number(this.#speed.value);
    const track = el("div", { className: "track" }, this.#slider, this.#clock);
    this.element = el(
      "div",
      { className: "transport", role: "group", ariaLabel: "Playback" },
      ...[this.#play, this.#step, restart, track, this.#speed, this.#undo, this.#redo],
    );
  }

  update(): void {
    const { player, run, branch, position, undos, redos } = this.timeline, slider = this.#slider;
    const name = player.paused || player.ended ? "Play" : "Pause";
    if (this.#play.ariaLabel !== name) {
      this.#changedAt = performance.now();
      Object.assign(this.#play, { ariaLabel: name, title: `${name} (F6)` });
      this.#play.querySelector("path")!.setAttribute("d", ICONS[name]);
    }
    change(this.#step, { disabled: player.ended });
    change(this.#undo, { disabled: undos.length === 0 });
    change(this.#redo, { disabled: redos.length === 0 });
    if (this.#speed.dataset.shown !== String(player.speed)) {
      this.#speed.value = this.#speed.dataset.shown = String(player.speed);
    }
    const { rate, timeUnit } = run.simulation.options;
    const time = duration((position / rate).toFixed(1), timeUnit);
    setText(this.#clock, time);
    change(slider, { max: String(branch.length) });
    if (!this.#dragging) change(slider, { valueAsNumber: position });
    // While it plays, a screen reader would read every change aloud.
    change(slider, { ariaValueText: name === "Play" ? `${time}, tick ${position}` : "playing" });
  }
}
