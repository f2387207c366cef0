import { App, Window } from "../../deps/skia_canvas.ts";
import { LIMITS } from "../../errors/limits.ts";
import type { Input } from "../../input/queue.ts";
import type { Point } from "../../math/geometry.ts";
import { pictureSize } from "../../view/render/renderer.ts";
import { feedButton, feedKey } from "../live/devices.ts";
import { Interrupt } from "../cli/interrupt.ts";
import { Player, type SHORTCUTS } from "../live/player.ts";
import { printHint, type Session } from "../session.ts";
import { CompositorWatch, endWithoutCompositor } from "./compositor.ts";
import { WindowRenderer } from "./renderer.ts";
import { Overlay } from "./overlay.ts";
import { WindowSound } from "./sound.ts";
import { WindowTyping } from "./typing.ts";
import { Wheel, windowSystem } from "./wheel.ts";

/** Plays the latest run of a session in a native window. */
export class NativeWindow {
  readonly #player: Player;
  readonly #window: Window;
  readonly #overlay = new Overlay();
  readonly #sound = new WindowSound();
  readonly #system = windowSystem();
  readonly #ended = Promise.withResolvers<void>();
  #renderer: WindowRenderer | undefined;
  #pointer: Point;

  /** Throws if no window can open. */
  constructor(private readonly session: Session, scale: number) {
    const player = this.#player = new Player(session.run!, session.limit);
    const { options } = player.run.simulation, { title, position } = options;
    const [width, height] = pictureSize(options, scale);
    this.#pointer = player.run.mouse.screen;
    try {
      const place = { left: position?.x, top: position?.y };
      this.#window = new Window(width, height, { title, ...place, background: "black" });
    } catch (error) {
      // skia-canvas has already listed the window, and would try it again from a timer.
      App.launch = () => Promise.resolve(undefined);
      throw error;
    }
  }

  /** Plays until the run ends, the window is closed or Ctrl-C is pressed. */
  async play(): Promise<void> {
    if (await this.#playToEnd() === "lost") endWithoutCompositor();
  }

  async #playToEnd(): Promise<"lost" | void> {
    using interrupt = new Interrupt();
    await using _sound = this.#sound;
    await using compositor = this.#system === "wayland" ? new CompositorWatch() : undefined;
    const closed = (): void => this.#ended.resolve();
    try {
      this.session.record();
      this.#listen();
      this.#window.on("close", closed);
      // On Wayland, this is the only sign that the close button was pressed.
      App.on("idle", closed);
      const endings = [this.#ended.promise, interrupt.heard];
      return await Promise.race(compositor ? [...endings, compositor.lost] : endings);
    } finally {
      App.off("idle", closed);
      this.#window.removeAllListeners();
      this.#window.close();
    }
  }

  #listen(): void {
    const player = this.#player, window = this.#window;
    // The window would only log a listener's error.
    const guarded = <E>(listener: (event: E) => void) => (event: E): void => {
      try {
        listener(event);
      } catch (error) {
        window.removeAllListeners();
        this.#ended.reject(error);
      }
    };
    const feed = (send: (input: Input) => void): void => {
      if (!this.session.recording) send(player.run.input);
    };
    const shortcuts: Record<keyof typeof SHORTCUTS, () => void> = {
      F3: () => this.#overlay.shown = !this.#overlay.shown,
      F5: () => {
        player.play(this.session.begin({ onHint: printHint }));
        this.session.record();
      },
      F6: () => player.paused = !player.paused,
      F7: () => player.step(),
      F8: () => player.shift(-1),
      F9: () => player.shift(1),
    };
    // An event's own x and y are scaled to the canvas as it was at the last resize, so use pageX
    // and pageY.
    const move = ({ pageX, pageY }: { pageX: number; pageY: number }): void => {
      const { width, height } = player.run.stage.screen;
      const scale = Math.min(window.width / width, window.height / height);
      this.#pointer = {
        x: width / 2 + (pageX - window.width / 2) / scale,
        y: height / 2 + (pageY - window.height / 2) / scale,
      };
      feed((input) => input.pointerMove(this.#pointer.x, this.#pointer.y));
    };
    window.on("frame", guarded(() => this.#frame()));
    window.on(
      "keydown",
      guarded((event) => {
        const shortcut = shortcuts[event.code as keyof typeof SHORTCUTS];
        if (!shortcut) feed((input) => feedKey(input, true, event));
        else if (!event.repeat || event.code === "F7") shortcut();
      }),
    );
    window.on(
      "keyup",
      (event) => event.code in shortcuts || feed((input) => feedKey(input, false, event)),
    );
    const typing = new WindowTyping(
      () => player.run.input.keyboard.typing,
      (text) => feed((input) => input.type(text)),
    );
    window.on("keydown", (event) => typing.keyDown(event));
    window.on("input", (event) => typing.input(event));
    window.on("mousemove", move);
    window.on("mousedown", (event) => {
      move(event);
      feed((input) => feedButton(input, true, event.button));
    });
    window.on("mouseup", (event) => feed((input) => feedButton(input, false, event.button)));
    const wheel = new Wheel(this.#system);
    window.on(
      "wheel",
      ({ deltaY }) => feed((input) => input.wheel(wheel.pixels(deltaY, performance.now()))),
    );
    window.on("blur", () => feed((input) => input.blur()));
  }

  #frame(): void {
    const player = this.#player, window = this.#window, now = performance.now();
    // The first tick waits for the sound device, so that no sound is missed.
    if (player.run.tick > 0 || this.#sound.ready(player)) player.advance(now);
    this.#sound.update(player);
    this.session.store?.keep(player.run);
    const { run, paused, speed } = player, renderer = this.#fittingRenderer();
    const changed = renderer.update();
    if (this.#overlay.update(now, run, this.#pointer) || changed) {
      // The canvas keeps all that was drawn on it until it is reset.
      const { ctx } = window;
      ctx.reset();
      ctx.save();
      renderer.draw(ctx);
      ctx.restore();
      this.#overlay.draw(ctx, renderer.damage);
    }
    const notes = `${paused ? " (paused)" : ""}${speed === 1 ? "" : ` (${speed}×)`}`;
    window.title = run.simulation.options.title + notes;
    if (player.ended) this.#ended.resolve();
  }

  /** A renderer of the present run at the window's present size. */
  #fittingRenderer(): WindowRenderer {
    const { stage } = this.#player.run, { screen } = stage, window = this.#window;
    const fit = (width: number, height: number): number =>
      Math.min(width / screen.width, height / screen.height);
    const smallest = 1 / Math.min(screen.width, screen.height);
    const scale = Math.max(
      smallest,
      Math.min(fit(window.width, window.height), fit(LIMITS.side, LIMITS.side)),
    );
    let [width, height] = pictureSize(screen, scale);
    // The window centres its canvas. An odd margin would put it between pixels, and blur it.
    width += Math.abs(window.width - width) % 2;
    height += Math.abs(window.height - height) % 2;
    const { canvas } = window, renderer = this.#renderer;
    if (
      renderer?.stage === stage && renderer.scale === scale && canvas.width === width &&
      canvas.height === height
    ) {
      return renderer;
    }
    Object.assign(canvas, { width, height });
    return this.#renderer = new WindowRenderer(stage, scale);
  }
}
