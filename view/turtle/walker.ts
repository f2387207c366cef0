import { Subject } from "../../deps/rxjs.ts";
import type { Observable } from "../../deps/rxjs_types.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake } from "../../errors/mistake.ts";
import type { Point } from "../../math/geometry.ts";
import { ModelSubject } from "../../model/model.ts";
import type { World } from "../../model/world.ts";
import type { Pen } from "../draw/pen.ts";
import type { TextStyle } from "../draw/style.ts";
import type { Stage } from "../views/stage.ts";
import type { View } from "../views/view.ts";

/** Where a turtle is, and which way it faces. */
export interface Pose extends Point {
  /** Degrees to the left of +x. */
  heading: number;
}

export interface Ink {
  readonly stroke: string | undefined;
  readonly lineWidth: number;
}

/** One step of a turtle's queue. Its pose is where the step ends. */
export interface Move extends Readonly<Pose> {
  readonly ink: Ink;
  readonly draws: boolean;
  readonly seconds: number;
  /** Called when the move ends. */
  readonly act: (() => void) | undefined;
}

/** Something that stays in the picture. */
type Mark = (pen: Pen) => void;

/** A turtle as it is shown at this tick. `from` is where the line that it is drawing begins. */
interface Shown extends Pose {
  from: Point | undefined;
  ink: Ink;
  visible: boolean;
}

const OUTLINE = [{ x: 12, y: 0 }, { x: -7, y: 8 }, { x: -3, y: 0 }, { x: -7, y: -8 }];

function drawTurtle(pen: Pen, { x, y, heading }: Pose, fill: string | undefined): void {
  pen.group({ x, y, angle: heading * Math.PI / 180 }, (pen) => pen.polygon(OUTLINE, { fill }));
}

/** The lines of some moves, starting where the first ends. Joined lines become one polyline. */
function linesOf(moves: readonly Move[]): Mark {
  return (pen) => {
    let points: Point[] = [moves[0]], ink = moves[0].ink;
    for (const move of moves) {
      const last = points.at(-1)!;
      if (move.x === last.x && move.y === last.y) continue;
      if (!move.draws || move.ink !== ink) {
        if (points.length > 1) pen.polyline(points, ink);
        points = move.draws ? [last] : [];
        ink = move.ink;
      }
      points.push(move);
    }
    if (points.length > 1) pen.polyline(points, ink);
  };
}

/** Carries out a turtle's moves as time passes, and shows them. */
export class Walker {
  readonly at$: Observable<Pose>;
  /** The move at index `#done` is the last that has finished, and later moves are waiting. */
  #moves: Move[];
  #done = 0;
  /** The index of the last move whose line is in the picture. */
  #drawn = 0;
  /** Seconds spent on the next move so far. */
  #spent = 0;
  #visible = true;
  readonly #marks = new Subject<Mark>();
  readonly #drawing: View;

  constructor(stage: Stage, world: World, start: Pose) {
    const ink = { stroke: undefined, lineWidth: 0 };
    this.#moves = [{ ...start, ink, draws: false, seconds: 0, act: undefined }];
    const shown$ = new ModelSubject<Shown>(
      world,
      this.#shown(),
      (_, { dt }) => this.#walk(dt),
    );
    this.at$ = shown$.select(({ x, y, heading }) => ({ x, y, heading }));
    this.#drawing = stage.add(world, this.#marks, (pen: Pen, mark: Mark) => mark(pen), {
      keep: true,
    });
    stage.add(world, shown$, (pen: Pen, shown: Shown) => {
      if (shown.from) pen.polyline([shown.from, shown], shown.ink);
      if (shown.visible) drawTurtle(pen, shown, shown.ink.stroke);
    });
  }

  get busy(): boolean {
    return this.#done < this.#moves.length - 1;
  }

  add(move: Move): void {
    if (this.#moves.push(move) - this.#done <= LIMITS.moves) return;
    throw mistake(
      "turtle",
      `over ${count(LIMITS.moves)} moves are waiting. Look for a loop that never ends.`,
    );
  }

  /** Fills the shape of some moves, and draws their lines again on top. */
  fill(colour: string, moves: readonly Move[]): void {
    if (moves.length > 2) this.#marks.next((pen) => pen.polygon(moves, colour));
    this.#marks.next(linesOf(moves));
  }

  stamp(): void {
    const here = this.#moves[this.#done];
    this.#marks.next((pen) => drawTurtle(pen, here, here.ink.stroke));
  }

  write(text: string | number, style: TextStyle): void {
    const { x, y } = this.#moves[this.#done];
    this.#marks.next((pen) => pen.text(text, x, y, style));
  }

  show(visible: boolean): void {
    this.#visible = visible;
  }

  clear(): void {
    this.#drawing.clear();
  }

  #walk(dt: number): Shown {
    const moves = this.#moves;
    this.#spent += dt;
    while (this.busy && moves[this.#done + 1].seconds <= this.#spent + 1e-9) {
      const { seconds, act } = moves[++this.#done];
      this.#spent -= seconds;
      if (!act) continue;
      this.#drawLines();
      act();
    }
    if (!this.busy) this.#spent = 0;
    this.#drawLines();
    if (this.#done > moves.length / 2) {
      this.#moves = moves.slice(this.#done);
      this.#done = this.#drawn = 0;
    }
    return this.#shown();
  }

  #drawLines(): void {
    const moves = this.#moves.slice(this.#drawn, this.#done + 1);
    if (moves.some((move, i) => i > 0 && move.draws)) this.#marks.next(linesOf(moves));
    this.#drawn = this.#done;
  }

  #shown(): Shown {
    const last = this.#moves[this.#done], next = this.#moves[this.#done + 1] ?? last;
    const share = this.#spent > 0 ? this.#spent / next.seconds : 0;
    return {
      x: last.x + share * (next.x - last.x),
      y: last.y + share * (next.y - last.y),
      heading: last.heading + share * (next.heading - last.heading),
      from: share > 0 && next.draws ? { x: last.x, y: last.y } : undefined,
      ink: next.ink,
      visible: this.#visible,
    };
  }
}
