import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";
import type { Timeline } from "../history/timeline.ts";
import { populationsOf } from "./state.ts";

/** What makes an agent the same one when its run is rebuilt. */
interface Identity {
  /** How many agents the run made before it. */
  birth: number;
  /** The tick in which it was made. */
  tick: number;
  /** The start of its branch and the input up to that tick, as JSON. */
  past: string;
}

/** What has become of a picked agent, at the present tick of the present branch. */
export type Fate = "alive" | "removed" | "unborn" | "in another branch";

/** The agent that the user has picked. It is found again in each branch that shares its past. */
export class Picked {
  agent: Point | undefined;
  #identity: Identity | undefined;
  /** For each tick of the present run: how many agents it had made by then. */
  #births: number[] = [];

  constructor(private readonly timeline: Timeline) {}

  /** Follows a new run from its tick 0. */
  attach(run: Run): void {
    const births = this.#births = [run.births];
    run.afterTick.add(() => births.push(run.births));
    this.agent = undefined;
  }

  /** Picks the agent nearest to a world point, if one is within `reach`, and says whether one was. */
  pickNear({ x, y }: Point, reach: number): boolean {
    this.clear();
    let least = reach;
    for (const agent of this.#agents()) {
      const distance = Math.hypot(agent.x - x, agent.y - y);
      if (distance <= least) [this.agent, least] = [agent, distance];
    }
    if (!this.agent) return false;
    const birth = this.timeline.program.toolkit.AgentBinding.birthOf(this.agent);
    const tick = this.#births.findIndex((births) => births > birth);
    this.#identity = { birth, tick, past: this.#pastUpTo(tick) };
    return true;
  }

  /** Finds the picked agent, if the run has been rebuilt since. */
  find(): Fate | undefined {
    if (!this.#identity) return undefined;
    const { run, program: { toolkit } } = this.timeline, { birth, tick, past } = this.#identity;
    if (!this.agent) {
      if (this.#pastUpTo(tick) !== past) return "in another branch";
      if (run.tick < tick) return "unborn";
      this.agent = this.#agents().find((agent) => toolkit.AgentBinding.birthOf(agent) === birth);
    }
    // A scene that has ended takes its populations along, with their agents still in them.
    const alive = populationsOf(run).some((population) => population.has(this.agent!));
    return alive ? "alive" : "removed";
  }

  clear(): void {
    this.agent = this.#identity = undefined;
  }

  #agents(): Point[] {
    return populationsOf(this.timeline.run).flatMap(({ all }) => all);
  }

  #pastUpTo(last: number): string {
    const { start, inputs } = this.timeline.branch;
    return JSON.stringify([start, inputs.filter(({ tick }) => tick <= last)]);
  }
}
