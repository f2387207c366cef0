import { checkOptions, finite, oneOf, positive, wrong } from "../../errors/checks.ts";
import { currentRealm } from "../../scheduler/rx_time.ts";
import { type Box, checkBox, checkPoint, type Point } from "../geometry.ts";
import type { SeededRandom } from "../random.ts";
import { isDrawing } from "../reads.ts";
import type { World } from "../world.ts";
import { CellIndex } from "./cell_index.ts";
import type { Changing } from "./collection.ts";
import { isReversed, reflect, shortest, wrap } from "./edges.ts";
import { type Agent, Members, type Population } from "./population.ts";

/** The options of `sim.agents`. */
export interface AgentsOptions {
  /** The space that they live in, and begin anywhere in. The default is `sim.bounds`. */
  bounds?: Box;
  /**
   * What an edge does to an agent that crosses it. `"wrap"` (the default) brings it in on the far
   * side. `"bounce"` reflects it, and its `vx` or `vy` if it has one. `"open"` lets it go.
   */
  edges?: "wrap" | "bounce" | "open";
}

/** A population in continuous space. */
export interface Agents<T> extends Population<T>, Changing<Agents<T>> {
  /** The space that they live in. */
  readonly bounds: Box;
  /**
   * Calls `visit` with each other agent within `radius` of a point or an agent, and the offset to
   * it, and returns how many there were. One that is exactly at the radius counts.
   */
  near(
    at: Point,
    radius: number,
    visit?: (other: Agent<T>, dx: number, dy: number) => void,
  ): number;
  /** The nearest other agent that passes `test`, if there is one within `radius`. */
  nearest(at: Point, radius?: number, test?: (other: Agent<T>) => boolean): Agent<T> | undefined;
}

/** The difference of two coordinates inside the bounds, the short way round. */
const fold = (delta: number, half: number): number =>
  Math.abs(delta) <= half ? delta : delta > 0 ? delta - 2 * half : delta + 2 * half;

/** The object behind `sim.agents`. */
export class Crowd<T extends object> extends Members<T, Agents<T>> implements Agents<T> {
  readonly bounds: Box;
  readonly #edges: "wrap" | "bounce" | "open";
  readonly #left: number;
  readonly #bottom: number;
  /** The longest that an offset can be along each axis. */
  readonly #halfX: number;
  readonly #halfY: number;
  readonly #index: CellIndex;
  /** The size and the radius that the index was cut for, and how many queries it has since suited badly. */
  #sizedFor = 0;
  #tunedFor = 0;
  #misfits = Infinity;

  constructor(world: World, random: SeededRandom, screen: Box, options: AgentsOptions = {}) {
    const call = "sim.agents";
    checkOptions(call, options, ["bounds", "edges"]);
    const { bounds = screen, edges = "wrap" } = options;
    checkBox(call, "bounds", bounds);
    positive(call, "the area of bounds", bounds.width * bounds.height);
    super(world, random);
    const { x, y, width, height } = bounds;
    this.bounds = Object.freeze({ x, y, width, height });
    this.#edges = oneOf(call, "edges", edges, ["wrap", "bounce", "open"]);
    this.#left = x - width / 2;
    this.#bottom = y - height / 2;
    this.#halfX = edges === "wrap" ? width / 2 : Infinity;
    this.#halfY = edges === "wrap" ? height / 2 : Infinity;
    this.#index = new CellIndex(this, edges === "wrap" ? this.bounds : undefined);
  }

  setX(slot: number, x: number): void {
    this.write("agent.x");
    const inside = typeof x === "number" && x >= this.#left && x < this.#left + this.bounds.width;
    this.places[2 * slot] = inside ? x : this.#cross("x", x, this.agents[slot]);
    this.#index.moved(slot);
  }

  setY(slot: number, y: number): void {
    this.write("agent.y");
    const inside = typeof y === "number" && y >= this.#bottom &&
      y < this.#bottom + this.bounds.height;
    this.places[2 * slot + 1] = inside ? y : this.#cross("y", y, this.agents[slot]);
    this.#index.moved(slot);
  }

  offset(from: Point, to: Point): Point {
    checkPoint("agents.offset", "from", from);
    checkPoint("agents.offset", "to", to);
    const x = to.x - from.x, y = to.y - from.y, { width, height } = this.bounds;
    return this.#edges === "wrap" ? { x: shortest(x, width), y: shortest(y, height) } : { x, y };
  }

  // This is short so that the compiler puts it, and `visit` too, inside the user's function.
  near(
    at: Point,
    radius: number,
    visit?: (other: Agent<T>, dx: number, dy: number) => void,
  ): number {
    const start = this.top, end = this.#gather("agents.near", at, radius, true);
    if (visit === undefined) return end - start;
    const { agents, places } = this,
      { found, x, y } = this.#index,
      halfX = this.#halfX,
      halfY = this.#halfY;
    this.top = end;
    for (let n = start; n < end; n++) {
      const slot = found[n], other = agents[slot];
      if (other === undefined) continue;
      visit(other, fold(places[slot << 1] - x, halfX), fold(places[slot << 1 | 1] - y, halfY));
    }
    this.top = start;
    return end - start;
  }

  nearest(
    at: Point,
    radius: number = Infinity,
    test?: (other: Agent<T>) => boolean,
  ): Agent<T> | undefined {
    const index = this.#index, start = this.top;
    for (let reach = index.cell;; reach *= 2) {
      const last = !(reach < radius) || index.spans(reach);
      const end = this.top = this.#gather("agents.nearest", at, last ? radius : reach, false);
      const { found, x, y } = index, { places } = this;
      let best: Agent<T> | undefined, least = Infinity;
      for (let n = start; n < end; n++) {
        const slot = found[n], other = this.agents[slot];
        const squared = fold(places[2 * slot] - x, this.#halfX) ** 2 +
          fold(places[2 * slot + 1] - y, this.#halfY) ** 2;
        if (squared < least && other && (!test || test(other))) best = other, least = squared;
      }
      this.top = start;
      if (best && !test) this.#tune(2 * Math.sqrt(least), 8);
      if (best || last) return best;
    }
  }

  protected site(wanted: Point | undefined): Point {
    if (wanted) return { x: this.#cross("x", wanted.x), y: this.#cross("y", wanted.y) };
    const { random, bounds } = this;
    return this.site({
      x: this.#left + random.float() * bounds.width,
      y: this.#bottom + random.float() * bounds.height,
    });
  }

  protected insert(slot: number): void {
    this.#index.add(slot);
    if (this.size > 2 * this.#sizedFor) this.#rebuild();
  }

  protected extract(slot: number): void {
    this.#index.remove(slot);
  }

  /** Where a coordinate ends up once the edges have had their say. */
  #cross(axis: "x" | "y", value: number, agent?: Point): number {
    finite("an agent", axis, value);
    const low = axis === "x" ? this.#left : this.#bottom;
    const size = axis === "x" ? this.bounds.width : this.bounds.height;
    if (this.#edges !== "bounce") return this.#edges === "wrap" ? wrap(value, low, size) : value;
    const moving = agent as Record<string, unknown> | undefined, speed = moving?.[`v${axis}`];
    if (typeof speed === "number" && isReversed(value, low, size)) moving![`v${axis}`] = -speed;
    return reflect(value, low, size);
  }

  #gather(call: string, at: Point, radius: number, tune: boolean): number {
    const index = this.#index, self = this.slotOf(at);
    if (!(radius >= 0) || typeof radius !== "number") {
      throw wrong(call, "radius", "0 or more", radius);
    }
    this.lend();
    if (tune) this.#tune(radius, 1.5);
    if (self !== 0) index.x = this.places[2 * self], index.y = this.places[2 * self + 1];
    else {
      checkPoint(call, "the first argument", at);
      Object.assign(index, this.#edges === "wrap" ? this.site(at) : { x: at.x, y: at.y });
    }
    index.radius = radius;
    return index.gather(this.top, self, this.agents.length);
  }

  /**
   * Cuts the index anew once most queries are for a radius that differs by more than `slack` times.
   * That changes the order of results, so only the run's own queries count: none from a draw
   * function, and none from outside.
   */
  #tune(radius: number, slack: number): void {
    const fits = radius <= slack * this.#tunedFor && slack * radius >= this.#tunedFor;
    if (fits && this.#misfits === 0 || isDrawing() || currentRealm() !== this.clock) return;
    if (fits || radius === 0 || radius === Infinity) this.#misfits = Math.max(0, this.#misfits - 1);
    else if (++this.#misfits > 16 + this.size / 8) {
      this.#tunedFor = radius;
      this.#misfits = 0;
      this.#rebuild();
    }
  }

  #rebuild(): void {
    const slots = this.slots(),
      { width, height } = this.bounds;
    const spacing = Math.sqrt(width * height / (slots.length + 1)),
      radius = this.#tunedFor || spacing;
    // Where agents are sparse, fewer and larger cells are quicker to go through.
    this.#index.rebuild(
      slots,
      Math.max(radius, Math.min(2 * radius, 1.5 * spacing)),
      width,
      height,
    );
    this.#sizedFor = slots.length;
  }
}
