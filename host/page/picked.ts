import type { Engine } from "../../instance.ts";
import type { Point } from "../../math/geometry.ts";

/** Where an agent can be found again when its run is rebuilt. */
interface Place {
  population: number;
  tick: number;
  index: number;
}

function populationsOf({ world }: Engine): (readonly Point[])[] {
  return [...world.members].filter(({ kind }) => kind === "population")
    .map((population) => population.contents() as Point[]);
}

/** The agent that the user has picked. It is found again after a rewind. */
export class Picked {
  agent: Point | undefined;
  #place: Place | undefined;
  #engine!: Engine;
  /** The agents that the run began with. These are the same ones on every rebuild. */
  #first: (readonly Point[])[] = [];

  /** Whether there is a choice, though its agent may not be born yet. */
  get exists(): boolean {
    return this.#place !== undefined;
  }

  /** Takes an instance at tick 0. */
  attach(engine: Engine): void {
    this.#engine = engine;
    this.#first = populationsOf(engine);
    this.agent = undefined;
    const find = (): void => {
      const place = this.#place;
      if (place?.tick !== engine.clock.count) return;
      this.agent = populationsOf(engine)[place.population]?.[place.index];
    };
    find();
    engine.afterTick.add(find);
  }

  /** Picks the agent nearest to a world point, if one is within `reach`, and says whether one was. */
  pickNear({ x, y }: Point, reach: number): boolean {
    let place: Place | undefined, nearest: Point | undefined, least = reach;
    const tick = this.#engine.clock.count;
    populationsOf(this.#engine).forEach((agents, population) =>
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
