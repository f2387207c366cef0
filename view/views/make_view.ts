import type { Observable } from "../../deps/rxjs.ts";
import {
  checkBoolean,
  checkFunction,
  checkOptions,
  oneOf,
  positive,
  whole,
} from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { forbidInReader } from "../../scheduler/reads.ts";
import { checkStream } from "../../scheduler/stream_check.ts";
import { Drawings } from "./drawings.ts";
import { Pile } from "./pile.ts";
import { PilingView } from "./piling_view.ts";
import { PlainView } from "./plain_view.ts";
import type { LiveView, ViewContext, ViewOptions, ViewRecipe } from "./view.ts";

const call = "sim.view";

/** Checks the arguments of `sim.view`, in either of its forms, and makes the view. */
export function makeView(
  stage: ViewContext,
  first: unknown,
  second: unknown,
  third: unknown,
): LiveView {
  forbidInReader(call);
  if (typeof first !== "function") {
    checkStream(call, "the source", first);
    return make(stage, first as Observable<unknown>, second, third as ViewOptions);
  }
  if (typeof (second as Observable<unknown>)?.subscribe === "function") {
    throw mistake(call, "the source comes first, then the draw function.");
  }
  return make(stage, undefined, first, second as ViewOptions);
}

function make(
  stage: ViewContext,
  source: ViewRecipe["source"],
  draw: unknown,
  options: ViewOptions = {},
): LiveView {
  checkFunction(call, "draw", draw);
  checkOptions(call, options, ["space", "keep", "trail", "fade"]);
  const { space = "world", keep = false, trail, fade } = options;
  checkBoolean(call, "keep", keep);
  if (trail !== undefined) whole(call, "trail", trail, 1);
  if (fade !== undefined) positive(call, "fade", fade);
  if (fade !== undefined && trail !== undefined) {
    throw mistake(call, "give trail or fade, not both.");
  }
  const piles = keep || trail !== undefined || fade !== undefined;
  const halfLife = (fade ?? Infinity) * stage.world.clock.rate;
  const recipe = {
    source,
    draw: draw as ViewRecipe["draw"],
    inWorld: oneOf(call, "space", space, ["world", "screen"]) === "world",
    picture: piles ? new Pile(trail ?? Infinity, halfLife) : new Drawings(),
  };
  return piles ? new PilingView(stage, recipe) : new PlainView(stage, recipe);
}
