import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";
import type { Model } from "../../../model/model.ts";
import type { Member } from "../../../model/world.ts";
import { el, section, setText } from "../dom/dom.ts";
import { iconButton } from "../dom/icons.ts";
import type { LiveInput } from "../input/live_input.ts";
import { Picked } from "./picked.ts";
import { placeOf, POINTER_EVENTS } from "../input/pointer.ts";
import type { Screen } from "../screen/screen.ts";
import type { Timeline } from "../history/timeline.ts";
import { Tree } from "./tree.ts";

/** The least time between two updates of the values. */
const PERIOD_MS = 100;

/** How far from an agent a click may be, in pixels of the page. */
const PICK_RADIUS = 24;

/** The side of the close-up in pixels of the page, and how much it enlarges. */
const CLOSE_UP_SIDE = 88, CLOSE_UP_ZOOM = 2;

/** Each part of a run's state, under the name that `setup` returned it by, or else by its kind. */
function stateOf({ members, state }: Run): Map<string, unknown> {
  const names = new Map<unknown, string>(), counts = new Map<string, number>();
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(state ?? {}))) {
    names.set(value, key);
    if (Array.isArray(value)) {
      value.slice(0, 99).forEach((part, n) => names.set(part, `${key}[${n}]`));
    }
  }
  const [camera, ...others] = members;
  return new Map([...others, camera].map((member) => {
    const { kind } = member, nth = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, nth);
    return [names.get(member) ?? (member === camera ? kind : `${kind} ${nth}`), valueOf(member)];
  }));
}

function valueOf(member: Member): unknown {
  const { kind } = member;
  if (kind === "model" || kind === "camera") return (member as unknown as Model<unknown>).value;
  return kind === "network" ? { links: Reflect.get(member, "size") } : member.contents();
}

/** Shows a picked agent, and the state of every model. It changes nothing in the run. */
export class Inspector {
  readonly element: HTMLElement;
  readonly button: HTMLButtonElement;
  /** The ring that follows the agent across the picture. */
  readonly ring: HTMLElement = el("div", { className: "ring", hidden: true });
  readonly #picked = new Picked();
  readonly #note = el("p");
  readonly #renderer = el("p", { className: "legend" });
  readonly #closeUp = el("canvas", { width: 2 * CLOSE_UP_SIDE, height: 2 * CLOSE_UP_SIDE });
  readonly #card: HTMLElement;
  readonly #fields: Tree;
  readonly #state: Tree;
  #shownAt = -Infinity;
  #version = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly screen: Screen,
    input: LiveInput,
  ) {
    const { AgentBinding } = timeline.program.toolkit, { canvas } = screen;
    this.#fields = new Tree(AgentBinding.is);
    this.#state = new Tree(AgentBinding.is);
    this.#card = el("div", { className: "agent" }, this.#closeUp, this.#fields.element);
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
    for (const type of POINTER_EVENTS) {
      canvas.parentElement!.addEventListener(type, (event) => {
        if (this.#open) event.stopPropagation();
      }, true);
    }
    canvas.addEventListener("click", (event) => {
      if (this.#open || !input.wantsButtons) this.#pick(event);
    });
  }

  attach(run: Run): void {
    // After a restart there are other agents.
    if (this.timeline.version !== this.#version) this.#picked.clear();
    this.#version = this.timeline.version;
    this.#picked.attach(run);
  }

  toggle(): void {
    this.#setOpen(!this.#open);
  }

  /** Call it once the picture is up to date. */
  update(now: number): void {
    this.#version = this.timeline.version;
    if (!this.#open) return;
    const { run, program } = this.timeline, { agent } = this.#picked;
    const alive = agent && program.toolkit.AgentBinding.isInPopulation(agent);
    const inSight = alive && this.#follow(run.stage.camera.toScreen(agent));
    this.ring.hidden = !inSight;
    this.#closeUp.classList.toggle("stale", !inSight);
    if (now - this.#shownAt < PERIOD_MS) return;
    this.#shownAt = now;
    this.#card.hidden = !agent;
    if (agent) this.#fields.show(agent);
    this.#state.show(stateOf(run));
    setText(this.#renderer, `Renderer: ${this.screen.renderer}`);
    setText(this.#note, `Tick ${run.tick}. ${this.#describePick(alive)}`);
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
  }

  #describePick(alive: boolean | undefined): string {
    if (alive) return this.ring.hidden ? "This agent is out of sight." : "Following an agent.";
    if (this.#picked.agent) return "This agent has been removed.";
    if (this.#picked.exists) return "The picked agent comes later.";
    const members = [...this.timeline.run.members];
    return members.some(({ kind }) => kind === "population") ? "Click an agent to follow it." : "";
  }

  #pick(event: MouseEvent): void {
    const { screen: { canvas }, timeline } = this, { camera, screen } = timeline.run.stage;
    const reach = PICK_RADIUS * screen.width / canvas.clientWidth / camera.value.zoom;
    const at = camera.toWorld(placeOf(event, canvas, timeline));
    if (this.#picked.pickNear(at, reach)) this.#setOpen(true);
    else this.#picked.clear();
  }

  /** Moves the ring and the close-up to a place on the screen, if that is in sight. */
  #follow({ x, y }: Point): boolean {
    const { canvas } = this.screen, { width, height } = this.timeline.run.stage.screen;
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
