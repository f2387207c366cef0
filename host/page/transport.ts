import { SPEEDS } from "../player.ts";
import { el, icon, setText } from "./dom.ts";
import type { Timeline } from "./timeline.ts";

const ICONS = {
  Play: "M8 5.5v13l10.5-6.5z",
  Pause: "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z",
  Step: "M6.5 6.5v11l8-5.5zM18 6v12",
  Restart: "M17.5 6.5v11l-8-5.5zM6 6v12",
};

/** The bar under the picture: play, step, restart, the timeline and the speed. */
export class Transport {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #slider: HTMLInputElement;
  readonly #clock = el("span", { className: "clock" });
  readonly #progress = el("progress", { ariaLabel: "Rebuilding the run", hidden: true });
  #dragging = false;

  constructor(private readonly timeline: Timeline, restart: () => void) {
    const { player } = timeline;
    const button = (name: keyof typeof ICONS, onclick: () => void): HTMLButtonElement =>
      el("button", { ariaLabel: name, title: name, onclick }, icon(ICONS[name]));
    this.#play = button("Play", () => {
      player.paused = !player.paused && !player.ended;
      if (player.ended) restart();
    });
    this.#play.className = "main";
    this.#step = button("Step", () => timeline.step());
    this.#slider = el("input", {
      type: "range",
      ariaLabel: "Timeline",
      oninput: () => timeline.seek(this.#slider.valueAsNumber),
      onpointerdown: () => this.#dragging = player.paused = true,
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => this.#dragging = false);
    }
    const speed = el(
      "select",
      { ariaLabel: "Speed", title: "Speed", onchange: () => player.speed = Number(speed.value) },
      ...SPEEDS.map((each) =>
        el("option", { value: String(each), selected: each === 1 }, `${each}×`)
      ),
    );
    const track = el("div", { className: "track" }, this.#slider, this.#progress);
    const parts = [this.#play, this.#step, button("Restart", restart), track, this.#clock, speed];
    this.element = el(
      "div",
      { className: "transport", role: "group", ariaLabel: "Playback" },
      ...parts,
    );
  }

  update(): void {
    const { player, engine: { clock }, length, target } = this.timeline, slider = this.#slider;
    const name = player.paused || player.ended ? "Play" : "Pause";
    if (this.#play.ariaLabel !== name) {
      this.#play.ariaLabel = this.#play.title = name;
      this.#play.replaceChildren(icon(ICONS[name]));
    }
    this.#step.disabled = player.ended;
    const tick = target ?? clock.count, time = `${(tick / clock.rate).toFixed(1)} s`;
    setText(this.#clock, time);
    slider.max = String(length);
    if (!this.#dragging) slider.valueAsNumber = tick;
    // While it plays, a screen reader would read every change aloud.
    slider.ariaValueText = name === "Play" ? `${time}, tick ${tick}` : "playing";
    this.#progress.hidden = target === undefined;
    if (target) this.#progress.value = clock.count / target;
  }
}
