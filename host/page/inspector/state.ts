// A run's state, in the shapes that the inspector shows.

import type { Run } from "../../../run.ts";
import type { Point } from "../../../math/geometry.ts";
import type { Population } from "../../../model/agents/population.ts";
import type { Numbers } from "../../../model/change/values.ts";
import type { Grid } from "../../../model/grids/grid.ts";
import type { Model } from "../../../model/model.ts";
import type { Network } from "../../../model/networks/network.ts";
import type { Member } from "../../../model/world.ts";
import { brief, Listing, type Part } from "./tree.ts";

/** How many cells of a row show before it is opened. */
const CELLS_SHOWN = 16;

const ofKind = <T>({ members }: Run, kind: Member["kind"]): (T & Member)[] =>
  [...members].filter((member) => member.kind === kind) as (T & Member)[];

export const populationsOf = (run: Run): Population<object>[] => ofKind(run, "population");

export const gridsOf = (run: Run): (Grid & Member)[] => ofKind(run, "grid");

/** Each member's name: the one that `setup` returned it by, or else its kind. The camera is last. */
function namesOf({ members, state }: Run): Map<Member, string> {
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
    return [member, names.get(member) ?? (member === camera ? kind : `${kind} ${nth}`)];
  }));
}

function rowsOf(grid: Grid & Member): Listing {
  const { columns, rows } = grid;
  return new Listing(`${columns} × ${rows} cells`, function* () {
    for (let y = 0; y < rows; y++) {
      // The getter `cells` would have the grid compare itself in every tick from then on.
      const row = (grid.contents() as Numbers).subarray(y * columns, (y + 1) * columns);
      const summary = Array.from(row.subarray(0, CELLS_SHOWN), brief).join(" ");
      yield [
        `y ${y}`,
        new Listing(summary, function* () {
          for (let x = 0; x < columns; x++) yield [`x ${x}`, row[x]];
        }),
      ];
    }
  });
}

function linksOf(network: Network<object>): Listing {
  return new Listing(`${network.size} links`, function* () {
    let n = 0;
    for (const { from, to, data } of network) yield [String(n++), { from, to, data }];
  });
}

function valueOf(member: Member): unknown {
  if (member.kind === "grid") return rowsOf(member as Grid & Member);
  if (member.kind === "network") return linksOf(member as Network<object> & Member);
  return member.kind === "population"
    ? member.contents()
    : (member as Model<unknown> & Member).value;
}

/** Each part of a run's state, by name. */
export function stateOf(run: Run): Map<string, unknown> {
  return new Map([...namesOf(run)].map(([member, name]) => [name, valueOf(member)]));
}

/** The cell of each grid that a point of the world lies in, with its value. */
export function cellsAt(run: Run, point: Point): Part[] {
  const names = namesOf(run);
  return gridsOf(run).flatMap((grid): Part[] => {
    // A grid that wraps has a cell for any point, but is drawn only within its bounds.
    const { x, y, width, height } = grid.bounds;
    const inside = Math.abs(point.x - x) <= width / 2 && Math.abs(point.y - y) <= height / 2;
    const cell = inside && grid.cellAt(point);
    return cell ? [[`${names.get(grid)} at ${cell.x}, ${cell.y}`, grid.at(point)]] : [];
  });
}

/** An agent's neighbours in each network in which it has any. */
export function neighboursOf(run: Run, agent: Point): Part[] {
  const names = namesOf(run);
  return ofKind<Network<object>>(run, "network").flatMap((network): Part[] => {
    const others: Point[] = [];
    network.near(agent, (other) => others.push(other));
    return others.length > 0 ? [[`neighbours in ${names.get(network)}`, others]] : [];
  });
}
