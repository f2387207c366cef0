import type { Player } from "../live/player.ts";
import { Speaker } from "../live/speaker.ts";

/** A window's sound. It loads nothing until the program has some. */
export class WindowSound implements AsyncDisposable {
  readonly #speaker = new Speaker();
  #opening: Promise<void> | undefined;
  /** Why nothing can be heard. It is printed once, after the first sound. */
  #problem: string | undefined;
  #played = false;
  #tried = false;

  /** Opens the sound device if the program has any sound. Returns false while it is opening. */
  ready({ run }: Player): boolean {
    if (run.soundtrack.expected) this.#opening ??= this.#open();
    return !this.#opening || this.#tried;
  }

  /** Call it after each frame's ticks. */
  update(player: Player): void {
    this.ready(player);
    this.#played ||= player.run.soundtrack.cues.length > 0;
    this.#speaker.follow(player);
    this.#report();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#opening;
    this.#report();
    await this.#speaker.output?.close();
  }

  async #open(): Promise<void> {
    const output = await (await import("../../platform/audio.ts")).openOutput();
    if (typeof output === "string") this.#problem = output;
    else this.#speaker.output = output;
    this.#tried = true;
  }

  #report(): void {
    if (!this.#played || !this.#problem) return;
    console.error(`${this.#problem} The run goes on in silence.`);
    this.#problem = undefined;
  }
}
