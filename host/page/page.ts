import type { Run } from "../../run.ts";
import type { Simulation } from "../../simulation.ts";
import type { Toolkit } from "../web/page_data.ts";
import { AddressBar } from "./history/address_bar.ts";
import { addressedMoment } from "./history/opening.ts";
import { Controls } from "./panel/controls.ts";
import { el, pageData } from "./dom/dom.ts";
import { fileButtons } from "./panel/files.ts";
import { Inspector } from "./inspector/inspector.ts";
import { connectKeyboard } from "./input/keyboard.ts";
import { Gamepads } from "./input/gamepad.ts";
import { Typing } from "./input/typing.ts";
import { Keypad } from "./input/keypad.ts";
import { LiveInput } from "./input/live_input.ts";
import { Plots } from "./panel/plots.ts";
import { connectPointer, tapBesideOtherFingers } from "./input/pointer.ts";
import { PageStore, placeOfPage } from "./history/store.ts";
import { Screen } from "./screen/screen.ts";
import { PageSound } from "./player/sound.ts";
import { Status } from "./player/status.ts";
import { type History, historyOf, Timeline } from "./history/timeline.ts";
import { Transport } from "./player/transport.ts";

/** After a slow frame the page idles for a quarter of its time, so that it can handle events. */
const SLOW_FRAME_MS = 100, MAX_IDLE_MS = 300;

/** What a served page or the playground adds to a page. */
export interface PageHooks {
  /** Where the program stood before it was edited. */
  history?: History;
  /** The text to show for an error. */
  explain?(error: Error): string | Promise<string>;
  /** Gets the hints about views. Without it, none are looked for. */
  onHint?(hint: Error): void;
  /** The program has started. `notify` shows a notice. */
  onStart?(timeline: Timeline, notify: (message: string) => void): void;
}

/**
 * A browser backs a page with black or white, unless its colour scheme is that of its `<iframe>`.
 * A frame on another site cannot be asked, and is taken to be light.
 */
function matchFrameScheme(): void {
  const scheme = frameElement ? getComputedStyle(frameElement).colorScheme : "normal";
  document.documentElement.style.colorScheme = scheme === "normal" ? "light" : scheme;
}

/** Calls `work` on each frame, with idle time after a slow one. */
function eachFrame(work: (now: number) => void): void {
  let idleUntil = 0;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const began = performance.now();
    if (began < idleUntil) return;
    work(now);
    const ended = performance.now();
    if (ended - began > SLOW_FRAME_MS) {
      idleUntil = ended + Math.min((ended - began) / 4, MAX_IDLE_MS);
    }
  };
  requestAnimationFrame(frame);
}

/** Fills the document with a simulation and its controls. A new run takes `errorBox` away. */
export async function showPage(
  simulation: Simulation,
  toolkit: Toolkit,
  hooks: PageHooks,
  errorBox: HTMLElement,
): Promise<Timeline> {
  const { options } = simulation, { seed, params = {}, ticks = Infinity, keys, bare } = pageData();
  const notices = el("div", { className: "notices", role: "status" });
  const notify = (message: string): void => {
    if (notices.textContent!.includes(message)) return;
    const notice = el("p", {}, el("span", {}, message));
    notice.append(el("button", { ariaLabel: "Dismiss", onclick: () => notice.remove() }, "×"));
    notices.append(notice);
  };
  const store = new PageStore(options.title, placeOfPage(), notify);
  const { onHint } = hooks;
  const program = { toolkit, simulation, defaults: { seed, params }, store, onHint };
  const paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const history = hooks.history ?? historyOf(await addressedMoment(program, paused, notify));
  const timeline = new Timeline(program, history, ticks, notify), { player } = timeline;
  const address = new AddressBar(timeline, notify), input = new LiveInput(timeline, keys);
  timeline.beforeNewTick = () => store.catchUp(timeline);
  // A page that comes back from the browser's history has heard of no change meanwhile.
  for (const type of ["storage", "pageshow"]) {
    addEventListener(type, () => store.changedElsewhere());
  }

  const screen = new Screen(options, toolkit), { canvas } = screen;
  const transport = new Transport(timeline), status = new Status(timeline, input, bare === true);
  const plots = new Plots(), controls = new Controls(timeline), sound = new PageSound(timeline);
  const inspector = new Inspector(timeline, screen, input);
  const keypad = new Keypad(input);
  const typing = new Typing(canvas, timeline, input);
  const gamepads = new Gamepads(keys ?? [], timeline, input);
  timeline.onRun = (run: Run): void => {
    for (const part of [store, controls, plots, inspector]) part.attach(run);
    errorBox.remove();
  };
  timeline.onRun(timeline.run);

  screen.element.append(typing.element, inspector.ring, ...status.overlays);
  const main = el("main", {}, screen.element, keypad.element);
  document.body.append(main);
  document.body.classList.toggle("bare", bare === true);
  if (bare && self !== top) matchFrameScheme();
  if (bare) screen.element.append(sound.element);
  else {
    transport.element.append(inspector.button, sound.element);
    const about = options.description === options.title ? "" : options.description;
    const heading = el("header", {}, el("h1", {}, options.title), el("p", {}, about));
    const sections = [inspector, plots, controls].map(({ element }) => element);
    main.append(el("div", { className: "player" }, transport.element, status.hint));
    main.after(el("aside", {}, heading, notices, ...sections, fileButtons(timeline, screen)));
  }
  connectPointer(canvas, timeline, input);
  tapBesideOtherFingers();
  connectKeyboard(canvas, input, {
    F3: () => bare || inspector.toggle(),
    F5: () => timeline.restart(),
    F6: () => timeline.play(player.paused || player.ended),
    F7: () => timeline.step(),
    F8: () => player.shift(-1),
    F9: () => player.shift(1),
  });

  const showControls = (now: number): void => {
    for (const part of [transport, status, controls]) part.update();
    plots.update(now, timeline.run);
    address.update(now);
  };
  showControls(0);
  store.update(timeline);
  eachFrame((now) => {
    const seeking = timeline.target !== undefined;
    try {
      if (document.hidden || timeline.run.failure) return player.idle();
      gamepads.poll();
      input.stepForActions();
      timeline.advance(now);
      if (timeline.target === undefined) screen.show(timeline.run.stage);
    } finally {
      sound.update(seeking);
      store.update(timeline);
      keypad.update();
      typing.update();
      canvas.classList.toggle("takes-touch", input.wantsPointer);
      if (timeline.target === undefined) inspector.update(now);
      showControls(now);
    }
  });
  hooks.onStart?.(timeline, notify);
  return timeline;
}
