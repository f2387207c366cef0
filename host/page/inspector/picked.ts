import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";

/** Where an agent can be found again when its run is rebuilt. */
interface Place {
  population: number;
  tick: number;
  index: number;
}

function populationsOf({ members }: Run): (readonly Point[])[] {
  return [...members].filter(({ kind }) => kind === "population")
    .map((population) => population.contents() as Point[]);
}

/** The agent that the user has picked. It is found again after a rewind. */
export class Picked {
  agent: Point | undefined;
  #place: Place | undefined;
  #run!: Run;
  /** The agents that the run began with. These are the same ones on every rebuild. */
  #first: (readonly Point[])[] = [];

  /** Whether an agent has been picked. After a rewind, it may not be born yet. */
  get exists(): boolean {
    return this.#place !== undefined;
  }

  /** Follows a new run from its tick 0. */
  attach(run: Run): void {
    this.#run = run;
    this.#first = populationsOf(run);
    this.agent = undefined;
    const find = (): void => {
      const place = this.#place;
      if (place?.tick !== run.tick) return;
      this.agent = populationsOf(run)[place.population]?.[place.index];
    };
    find();
    run.afterTick.add(find);
  }

  /** Picks the agent nearest to a world point, if one is within `reach`, and says whether one was. */
  pickNear({ x, y }: Point, reach: number): boolean {
    let place: Place | undefined, nearest: Point | undefined, least = reach;
    const tick = this.#run.tick;
    populationsOf(this.#run).forEach((agents, population) =>
      agents.forEach((agent, index) => {
        const distance = Math.hypot(agent.x - x, agent.y - y);
        if (!(distance <= least)) return;
        least = distance;
        nearest = agent;
        place = { population, tick, index };
      })
    );
    if (!place) return false;
    const index = this.#first[place.population]?.indexOf(nearest!) ?? -1;
    this.#place = index < 0 ? place : { ...place, tick: 0, index };
    this.agent = nearest;
    return true;
  }

  clear(): void {
    this.agent = this.#place = undefined;
  }
}
