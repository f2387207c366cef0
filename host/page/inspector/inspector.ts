import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";
import { el, section, setText } from "../dom/dom.ts";
import { iconButton } from "../dom/icons.ts";
import type { LiveInput } from "../input/live_input.ts";
import { type Fate, Picked } from "./picked.ts";
import { placeOf, POINTER_EVENTS } from "../input/pointer.ts";
import type { Screen } from "../screen/screen.ts";
import type { Timeline } from "../history/timeline.ts";
import { cellsAt, gridsOf, neighboursOf, populationsOf, stateOf } from "./state.ts";
import { brief, Tree } from "./tree.ts";

/** The least time between two updates of the values. */
const PERIOD_MS = 100;

/** How far from an agent a click may be, in pixels of the page. */
const PICK_RADIUS = 24;

/** The side of the close-up in pixels of the page, and how much it enlarges. */
const CLOSE_UP_SIDE = 88, CLOSE_UP_ZOOM = 2;

const FATES: Record<Exclude<Fate, "alive">, string> = {
  "removed": "This agent has been removed.",
  "unborn": "The picked agent comes later.",
  "in another branch": "The picked agent is in another branch.",
};

/** Shows a picked agent or cell, and the state of every model. It changes nothing in the run. */
export class Inspector {
  readonly element: HTMLElement;
  readonly button: HTMLButtonElement;
  /** The ring that follows the agent across the picture. */
  readonly ring: HTMLElement = el("div", { className: "ring", hidden: true });
  readonly #picked: Picked;
  /** Where in the world the last click was, if it picked no agent. */
  #spot: Point | undefined;
  readonly #note = el("p");
  readonly #renderer = el("p", { className: "legend" });
  readonly #closeUp = el("canvas", { width: 2 * CLOSE_UP_SIDE, height: 2 * CLOSE_UP_SIDE });
  readonly #card: HTMLElement;
  readonly #fields: Tree;
  readonly #surroundings: Tree;
  readonly #state: Tree;
  #shownAt = -Infinity;
  #fate: Fate | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly screen: Screen,
    input: LiveInput,
  ) {
    const { AgentBinding } = timeline.program.toolkit, { canvas } = screen;
    this.#fields = new Tree(AgentBinding.is);
    this.#surroundings = new Tree(AgentBinding.is);
    this.#picked = new Picked(timeline);
    this.#state = new Tree(AgentBinding.is);
    this.#card = el(
      "div",
      { className: "agent" },
      this.#closeUp,
      this.#fields.element,
      this.#surroundings.element,
    );
    this.element = section(
      "Inspector",
      this.#note,
      this.#card,
      this.#state.element,
      this.#renderer,
    );
    this.button = iconButton("Inspect", "Inspect (F3)", () => this.toggle());
    this.#setOpen(false);
    // While the inspector is open, the run gets no pointer events.
    for (const type of [...POINTER_EVENTS, "wheel"]) {
      canvas.parentElement!.addEventListener(type, (event) => {
        if (this.#open) event.stopPropagation();
      }, true);
    }
    canvas.addEventListener("click", (event) => {
      if (this.element.isConnected && (this.#open || !input.wantsButtons)) this.#pick(event);
    });
  }

  attach(run: Run): void {
    this.#picked.attach(run);
    this.#shownAt = -Infinity;
  }

  toggle(): void {
    this.#setOpen(!this.#open);
  }

  /** Call it once the picture is up to date. */
  update(now: number): void {
    if (!this.#open) return;
    const { run } = this.timeline, due = now - this.#shownAt >= PERIOD_MS;
    if (due) this.#fate = this.#picked.find();
    const { agent } = this.#picked, place = this.#fate === "alive" ? agent : this.#spot;
    const cells = place ? cellsAt(run, place) : [], picked = Boolean(agent) || cells.length > 0;
    const inSight = picked && place && this.#follow(run.stage.camera.toScreen(place));
    this.ring.hidden = !inSight;
    this.#closeUp.classList.toggle("stale", !inSight);
    if (!due) return;
    this.#shownAt = now;
    this.#card.hidden = !picked;
    this.#fields.show(agent ?? {});
    this.#surroundings.show(new Map([...cells, ...agent ? neighboursOf(run, agent) : []]));
    this.#state.show(stateOf(run));
    setText(this.#renderer, `Renderer: ${this.screen.renderer}`);
    setText(this.#note, `Tick ${run.tick}. ${this.#describePick(picked)}`);
  }

  get #open(): boolean {
    return !this.element.hidden;
  }

  #setOpen(open: boolean): void {
    this.element.hidden = !open;
    this.button.ariaPressed = String(open);
    this.screen.canvas.style.cursor = open ? "crosshair" : "";
    if (open) return;
    this.ring.hidden = true;
    this.#picked.clear();
    this.#spot = undefined;
  }

  #describePick(picked: boolean): string {
    const { run } = this.timeline, fate = this.#fate, spot = this.#spot;
    if (fate && fate !== "alive") return FATES[fate];
    if (fate) return this.ring.hidden ? "This agent is out of sight." : "Following an agent.";
    if (picked) return "Following a cell.";
    if (populationsOf(run).length + gridsOf(run).length === 0) {
      return spot
        ? "A click picks an agent or a cell, and this run has no population or grid."
        : "";
    }
    if (!spot) return "Click an agent or a cell to follow it.";
    const where = `${brief(spot.x)}, ${brief(spot.y)}`;
    return `No agent or cell is at ${where} in the world. They are found by their x and y.`;
  }

  #pick(event: MouseEvent): void {
    const { screen: { canvas }, timeline } = this, { camera, screen } = timeline.run.stage;
    const reach = PICK_RADIUS * screen.width / canvas.clientWidth / camera.value.zoom;
    const at = camera.toWorld(placeOf(event, canvas, timeline));
    const found = this.#picked.pickNear(at, reach);
    this.#spot = found ? undefined : at;
    this.#shownAt = -Infinity;
    this.#setOpen(this.#open || found || cellsAt(timeline.run, at).length > 0);
  }

  /** Moves the ring and the close-up to a place on the screen, if that is in sight. */
  #follow({ x, y }: Point): boolean {
    const canvas = this.screen.picture, { width, height } = this.timeline.run.stage.screen;
    const across = x / width, down = y / height;
    if (!(across >= 0 && across <= 1 && down >= 0 && down <= 1)) return false;
    const left = canvas.offsetLeft + across * canvas.clientWidth;
    this.ring.style.translate = `${left}px ${canvas.offsetTop + down * canvas.clientHeight}px`;
    const side = CLOSE_UP_SIDE / CLOSE_UP_ZOOM * canvas.width / canvas.clientWidth;
    const context = this.#closeUp.getContext("2d")!, size = this.#closeUp.width;
    context.clearRect(0, 0, size, size);
    const from = { x: across * canvas.width - side / 2, y: down * canvas.height - side / 2 };
    context.drawImage(canvas, from.x, from.y, side, side, 0, 0, size, size);
    return true;
  }
}
