import { checkOptions, finite, oneOf, positive, wrong } from "../../errors/checks.ts";
import { type Box, checkBox, checkPoint, type Point } from "../../math/geometry.ts";
import type { SeededRandom } from "../../math/random.ts";
import { noteRead } from "../../scheduler/reads.ts";
import type { World } from "../world.ts";
import type { Agent } from "./agent.ts";
import type { Agents, AgentsOptions, StepOptions } from "./agents.ts";
import { SpatialHash } from "./spatial_hash.ts";
import { isReversed, reflect, wrap } from "../../math/edges.ts";
import { BATCH, LARGE_POPULATION, LONG_BATCH, prefetch } from "./prefetch.ts";
import { type Nearest, TreeSearch } from "./tree_search.ts";
import { groupBySector } from "./sectors.ts";
import { BasePopulation, checkNearBounds, type Order } from "./population.ts";
import { Reach } from "./reach.ts";
import { Search } from "./search.ts";

/** The object behind `sim.agents`. */
export class SpacePopulation<T extends object> extends BasePopulation<T, Agents<T>, Point>
  implements Agents<T> {
  readonly bounds: Box;
  readonly #edges: "wrap" | "bounce" | "open";
  readonly #left: number;
  readonly #bottom: number;
  readonly #index: SpatialHash;
  readonly #search: Search;
  /** Readers have a tree of their own, so that they cannot change how often the run calls `test`. */
  readonly #tree: TreeSearch;
  readonly #treeForReaders: TreeSearch;
  /** The radius that the cells are sized for. */
  #tunedFor = 0;
  /** Queries with a very different radius since then, less those with a similar one. */
  #mismatches = Infinity;
  #queriesSinceRebuild = 0;
  /** Twice the distance that `nearest` last found. */
  #nearestRadius = 0;
  /**
   * V8 never inlines a function that is bound for each object. That keeps `near` small enough to be
   * inlined, with its callback, into the user's function. Otherwise dense flocks take 1.5 times as long.
   */
  readonly #gatherOutOfLine = this.#gather.bind(this);
  /** The reach of the step that is under way, if it has one. */
  #reach: Reach | undefined;

  constructor(world: World, random: SeededRandom, screen: Box, options: AgentsOptions = {}) {
    const call = "sim.agents";
    checkOptions(call, options, ["bounds", "edges"]);
    const { bounds = screen, edges = "wrap" } = options;
    checkBox(call, "bounds", bounds);
    positive(call, "the area of bounds", bounds.width * bounds.height);
    const { x, y, width, height } = bounds, space = Object.freeze({ x, y, width, height });
    super(world, random, edges === "wrap" ? space : { width: Infinity, height: Infinity });
    this.bounds = space;
    this.#edges = oneOf(call, "edges", edges, ["wrap", "bounce", "open"]);
    this.#left = x - width / 2;
    this.#bottom = y - height / 2;
    this.#index = new SpatialHash(this.bounds);
    const torus = edges === "wrap" ? space : undefined;
    this.#search = new Search(this.#index, torus);
    this.#tree = new TreeSearch(this.#index, torus);
    this.#treeForReaders = new TreeSearch(this.#index, torus);
  }

  xOf(slot: number): number {
    noteRead(this);
    return this.#index.places[this.#index.entryOf[slot] << 1];
  }

  yOf(slot: number): number {
    noteRead(this);
    return this.#index.places[this.#index.entryOf[slot] << 1 | 1];
  }

  setX(slot: number, x: number): void {
    this.#move(slot, 0, x);
  }

  setY(slot: number, y: number): void {
    this.#move(slot, 1, y);
  }

  override step(act: (agent: Agent<T>) => void, order?: Order, options: StepOptions = {}): void {
    checkOptions("agents.step", options, ["reach"]);
    const { reach = Infinity } = options, outer = this.#reach;
    this.#reach = reach === Infinity ? undefined : new Reach(reach);
    try {
      super.step(act, order);
      this.#reach?.check();
    } finally {
      this.#reach = outer;
    }
  }

  near(
    at: Point,
    radius: number,
    visit?: (other: Agent<T>, dx: number, dy: number) => void,
  ): number {
    const start = this.resultsEnd, end = this.#gatherOutOfLine(at, radius);
    if (visit === undefined) return end - start;
    const { agents } = this, { found, offsets } = this.#search;
    this.resultsEnd = end;
    try {
      for (let n = start; n < end; n++) {
        const other = agents[found[n]];
        if (other !== undefined) visit(other, offsets[n << 1], offsets[n << 1 | 1]);
      }
    } finally {
      this.resultsEnd = start;
    }
    return end - start;
  }

  nearest(
    at: Point,
    radius: number = Infinity,
    test?: (other: Agent<T>) => boolean,
  ): Agent<T> | undefined {
    const search = this.#search, byRun = this.askedByRun();
    const self = this.#setQuery("agents.nearest", at, radius);
    const tree = byRun ? this.#tree : this.#treeForReaders, { agents } = this;
    const { x, y } = search;
    const known = tree.ready(this.size)
      ? tree.find(x, y, radius, (slot) => slot !== self && (!test || test(agents[slot]!)))
      : undefined;
    // The circle doubles until it holds an agent. It does so even if the tree has the answer, since
    // each try tunes the hash, and the hash decides the order of later results.
    for (let tried = this.#index.height / 2;; tried *= 2) {
      const last = tried >= radius || search.spans(tried), within = last ? radius : tried;
      if (byRun) this.#tune(this.#nearestRadius, 8);
      const { slot, squared } = known ?? this.#nearestWithin(at, within, test, tree);
      const best = squared <= within * within ? agents[slot] : undefined;
      if (best && !test && byRun) this.#nearestRadius = 2 * Math.sqrt(squared);
      if (best || last) return best;
    }
  }

  #nearestWithin(
    at: Point,
    radius: number,
    test: ((other: Agent<T>) => boolean) | undefined,
    tree: TreeSearch,
  ): Nearest {
    const search = this.#search, start = this.resultsEnd, best = { slot: 0, squared: Infinity };
    const self = this.#setQuery("agents.nearest", at, radius);
    const end = search.gather(start, this.#index.entryOf[self], this.size);
    const { found, offsets } = search;
    tree.noteWork(search.work);
    this.resultsEnd = end;
    try {
      for (let n = start; n < end; n++) {
        const other = this.agents[found[n]], dx = offsets[2 * n], dy = offsets[2 * n + 1];
        if (dx * dx + dy * dy >= best.squared || !other || test && !test(other)) continue;
        best.slot = found[n];
        best.squared = dx * dx + dy * dy;
      }
    } finally {
      this.resultsEnd = start;
    }
    return best;
  }

  protected override prepareTurns(turns: Int32Array, from: number, length: number): number {
    if (length < LARGE_POPULATION) return length;
    const index = this.#index, reach = this.#reach, grouped = reach !== undefined;
    if (grouped && from === 0) {
      groupBySector(turns.subarray(0, length), index, this.bounds, reach.distance);
    }
    // The searches in a sector share their memory, so only the agents need prefetching.
    const batch = Math.min(grouped ? LONG_BATCH : BATCH, length - from);
    prefetch(index, this.agents, turns, from, batch, grouped ? 0 : this.#tunedFor);
    return from + batch;
  }

  protected locate(wanted: Point | undefined): Point {
    const { generator: random, bounds } = this;
    if (wanted && this.#edges !== "open") {
      checkNearBounds(wanted, bounds, 'Give sim.agents bounds around it, or edges: "open".');
    }
    const { x, y } = wanted ?? {
      x: this.#left + random.float() * bounds.width,
      y: this.#bottom + random.float() * bounds.height,
    };
    return { x: this.#applyEdge("x", x), y: this.#applyEdge("y", y) };
  }

  protected insert(slot: number, location: Point): void {
    this.#index.add(slot, location);
    if (this.#index.isOverloaded) this.#rebuild();
  }

  protected extract(slot: number): void {
    this.#index.remove(slot);
  }

  #move(slot: number, axis: 0 | 1, value: number): void {
    this.write(axis === 0 ? "agent.x" : "agent.y");
    const index = this.#index, at = index.entryOf[slot] << 1 | axis, old = index.places[at];
    const low = axis === 0 ? this.#left : this.#bottom;
    const size = axis === 0 ? this.bounds.width : this.bounds.height;
    if (typeof value === "number" && value >= low && value < low + size) index.places[at] = value;
    else index.places[at] = this.#applyEdge(axis === 0 ? "x" : "y", value, this.agents[slot]);
    const reach = this.#reach;
    if (reach !== undefined && Math.abs(value - old) > reach.longestMove) {
      reach.noteMove(index.places[at] - old, this.#edges === "wrap" ? size : Infinity);
    }
    index.moved(at);
  }

  /** Where a coordinate ends up after wrapping or bouncing. A bounce reverses the agent's speed. */
  #applyEdge(axis: "x" | "y", value: number, agent?: Point): number {
    finite("an agent", axis, value);
    const low = axis === "x" ? this.#left : this.#bottom;
    const size = axis === "x" ? this.bounds.width : this.bounds.height;
    if (this.#edges !== "bounce") return this.#edges === "wrap" ? wrap(value, low, size) : value;
    const moving = agent as Record<string, unknown> | undefined, speed = moving?.[`v${axis}`];
    if (typeof speed === "number" && isReversed(value, low, size)) moving![`v${axis}`] = -speed;
    return reflect(value, low, size);
  }

  /** Runs a query, and returns where its results end. */
  #gather(at: Point, radius: number): number {
    const self = this.#setQuery("agents.near", at, radius);
    if (this.askedByRun()) this.#tune(radius, 1.5);
    return this.#search.gather(this.resultsEnd, this.#index.entryOf[self], this.size);
  }

  /** Checks a query and sets it on the search. Returns the slot of `at` if it is an agent, or else 0. */
  #setQuery(call: string, at: Point, radius: number): number {
    if (typeof radius !== "number" || !(radius >= 0)) {
      throw wrong(call, "radius", "0 or more", radius);
    }
    this.#reach?.noteQuery(call, radius);
    const search = this.#search, slot = this.slotOf(at);
    noteRead(this);
    search.radius = radius;
    if (slot !== 0) {
      search.x = this.xOf(slot);
      search.y = this.yOf(slot);
    } else {
      checkPoint(call, "the first argument", at);
      const wraps = this.#edges === "wrap";
      search.x = wraps ? wrap(at.x, this.#left, this.bounds.width) : at.x;
      search.y = wraps ? wrap(at.y, this.#bottom, this.bounds.height) : at.y;
    }
    return slot;
  }

  /**
   * Rebuilds the hash when most queries are for a radius over `slack` times larger or smaller than
   * the cells are sized for, and otherwise once in `size` queries if agents have moved. A rebuild
   * changes the order of results, so call this only for the run's own queries, never a reader's.
   */
  #tune(radius: number, slack: number): void {
    const { size } = this;
    const fits = radius <= slack * this.#tunedFor && slack * radius >= this.#tunedFor;
    if (fits || radius === 0 || radius === Infinity) {
      if (this.#mismatches > 0) this.#mismatches--;
    } else if (++this.#mismatches > 16 + size / 8) {
      this.#tunedFor = radius;
      this.#mismatches = 0;
      this.#rebuild();
    }
    if (this.#queriesSinceRebuild >= size && this.#index.isDirty) this.#rebuild();
    this.#queriesSinceRebuild++;
  }

  #rebuild(): void {
    this.#index.rebuild(this.size, this.#tunedFor);
    this.#queriesSinceRebuild = 0;
  }
}
