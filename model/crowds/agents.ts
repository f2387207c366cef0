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
  /** Twice the distance that `nearest` last found. */
  #apart = 0;
  /** Whether the last query reached across an edge. */
  #crosses = false;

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
    const start = this.top, end = this.#gather("agents.near", at, radius, radius, 1.5);
    if (visit === undefined) return end - start;
    const { agents, places } = this,
      { found, x, y } = this.#index,
      halfX = this.#halfX,
      halfY = this.#halfY;
    const crosses = this.#crosses;
    this.top = end;
    for (let n = start; n < end; n++) {
      const slot = found[n], other = agents[slot];
      if (other === undefined) continue;
      const dx = places[slot << 1] - x, dy = places[slot << 1 | 1] - y;
      visit(other, crosses ? fold(dx, halfX) : dx, crosses ? fold(dy, halfY) : dy);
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
      const end = this.top = this.#gather(
        "agents.nearest",
        at,
        last ? radius : reach,
        this.#apart,
        8,
      );
      const { found, x, y } = index, { places } = this;
      let best: Agent<T> | undefined, least = Infinity;
      for (let n = start; n < end; n++) {
        const slot = found[n], other = this.agents[slot];
        const squared = fold(places[2 * slot] - x, this.#halfX) ** 2 +
          fold(places[2 * slot + 1] - y, this.#halfY) ** 2;
        if (squared < least && other && (!test || test(other))) best = other, least = squared;
      }
      this.top = start;
      if (best && !test && !isDrawing() && currentRealm() === this.clock) {
        this.#apart = 2 * Math.sqrt(least);
      }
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

  /**
   * Runs a query, and returns where its results end. When most queries have been for a radius that
   * the index does not suit, it is cut anew for the `typical` one. That changes the order of results,
   * so only the run's own queries count: none from a draw function, and none from outside.
   *
   * All this is one method on purpose. It is too long for the compiler to put inside `near`, which
   * leaves `near` small enough to go inside the user's function.
   */
  #gather(call: string, at: Point, radius: number, typical: number, slack: number): number {
    const index = this.#index, self = this.slotOf(at), { places } = this;
    if (!(radius >= 0) || typeof radius !== "number") {
      throw wrong(call, "radius", "0 or more", radius);
    }
    if (self === 0) checkPoint(call, "the first argument", at);
    this.lend();
    const fits = typical <= slack * this.#tunedFor && slack * typical >= this.#tunedFor;
    if (!(fits && this.#misfits === 0) && !isDrawing() && currentRealm() === this.clock) {
      if (fits || typical === 0 || typical === Infinity) {
        this.#misfits = Math.max(0, this.#misfits - 1);
      } else if (++this.#misfits > 16 + this.size / 8) {
        this.#tunedFor = typical;
        this.#misfits = 0;
        this.#rebuild();
      }
    }
    const wraps = this.#edges === "wrap", { x, y, width, height } = this.bounds;
    index.x = self !== 0 ? places[2 * self] : wraps ? wrap(at.x, this.#left, width) : at.x;
    index.y = self !== 0 ? places[2 * self + 1] : wraps ? wrap(at.y, this.#bottom, height) : at.y;
    index.radius = radius;
    // A circle that crosses an edge is looked for again on the far side.
    const acrossX = !wraps || radius < width / 2 - Math.abs(index.x - x) ? 0 : index.x < x ? -1 : 1;
    const acrossY = !wraps || radius < height / 2 - Math.abs(index.y - y)
      ? 0
      : index.y < y
      ? -1
      : 1;
    this.#crosses = acrossX !== 0 || acrossY !== 0;
    return index.gather(this.top, self, this.agents.length, acrossX, acrossY);
  }

  #rebuild(): void {
    const slots = this.slots(),
      { width, height } = this.bounds;
    const spacing = Math.sqrt(width * height / (slots.length + 1)),
      radius = this.#tunedFor || spacing;
    // Where agents are sparse, fewer and larger cells are quicker to go through.
    this.#index.rebuild(
      slots,
      Math.max(1.25 * radius, Math.min(2 * radius, 1.5 * spacing)),
      width,
      height,
    );
    this.#sizedFor = slots.length;
  }
}
