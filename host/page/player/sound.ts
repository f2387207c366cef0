import type { AudioOutput } from "../../../sound/web_audio.ts";
import { Speaker } from "../../live/speaker.ts";
import { change, el, tryStorage } from "../dom/dom.ts";
import { icon } from "../dom/icons.ts";
import type { Timeline } from "../history/timeline.ts";

const HORN = "M4 10v4h3l4 3.5v-11L7 10z";
const WAVES = "M14.5 10v4M18 7.5v9", CROSS = "M15 9.5l5 5M20 9.5l-5 5";

/** The key in `localStorage` that is there while a site's pages are muted. */
const MUTED = "glowworm-muted";

/** The page's sound, and its mute button, which shows only for a program that has some. */
export class PageSound {
  readonly element: HTMLButtonElement;
  readonly #speaker = new Speaker();
  #context: AudioContext | undefined;
  #allowed = false;
  #muted = false;

  constructor(private readonly timeline: Timeline) {
    const onclick = (): void => {
      this.#mute(!this.#muted);
      tryStorage(() =>
        this.#muted ? localStorage.setItem(MUTED, "1") : localStorage.removeItem(MUTED)
      );
    };
    this.element = el("button", { ariaLabel: "Mute", title: "Mute", hidden: true, onclick });
    this.#mute(tryStorage(() => localStorage.getItem(MUTED)) === "1");
    // Browsers let sound begin only after one of these, and Safari only during one.
    for (const type of ["keydown", "mousedown", "touchend"]) {
      addEventListener(type, () => {
        this.#allowed = true;
        // iOS refuses during a call. The next gesture tries again.
        this.#open()?.resume().catch(() => {});
      }, true);
    }
    // A hidden page gets no frames.
    document.addEventListener("visibilitychange", () => this.#speaker.silenceAll());
  }

  /** Call it after each frame's ticks. It is silent while the timeline is seeking. */
  update(seeking: boolean): void {
    const { player, run } = this.timeline;
    change(this.element, { hidden: !run.soundtrack.expected });
    const running = this.#open()?.state === "running";
    this.#speaker.follow(player, running && !this.#muted && !document.hidden && !seeking);
  }

  #open(): AudioContext | undefined {
    if (!this.#context && this.#allowed && this.timeline.run.soundtrack.expected) {
      this.#context = new AudioContext();
      this.#speaker.output = this.#context as AudioOutput;
    }
    return this.#context;
  }

  #mute(muted: boolean): void {
    this.#muted = muted;
    this.element.ariaPressed = String(muted);
    this.element.replaceChildren(icon(HORN + (muted ? CROSS : WAVES)));
  }
}
