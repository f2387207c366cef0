import { type Observable, of } from "../../deps/rxjs.ts";
import {
  checkBoolean,
  checkFunction,
  checkOptions,
  finite,
  oneOf,
  positive,
  whole,
} from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import type { World } from "../../model/world.ts";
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
  world: World,
  first: unknown,
  second: unknown,
  third: unknown,
): LiveView {
  if (typeof first !== "function") {
    checkStream(call, "the source", first);
    return make(stage, world, first as Observable<unknown>, second, third as ViewOptions);
  }
  if (typeof (second as Observable<unknown>)?.subscribe === "function") {
    throw mistake(call, "the source comes first, then the draw function.");
  }
  return make(stage, world, undefined, first, second as ViewOptions);
}

function make(
  stage: ViewContext,
  world: World,
  source: ViewRecipe["source"],
  draw: unknown,
  options: ViewOptions = {},
): LiveView {
  checkFunction(call, "draw", draw);
  checkOptions(call, options, ["space", "layer", "still", "keep", "trail", "fade"]);
  const { space = "world", layer = 0, still = false, keep = false, trail, fade } = options;
  if (checkBoolean(call, "still", still) && source) {
    throw mistake(call, "still is for a view with no source. Leave out one or the other.");
  }
  checkBoolean(call, "keep", keep);
  if (trail !== undefined) whole(call, "trail", trail, 1);
  if (fade !== undefined) positive(call, "fade", fade);
  if (fade !== undefined && trail !== undefined) {
    throw mistake(call, "give trail or fade, not both.");
  }
  const piles = keep || trail !== undefined || fade !== undefined;
  const halfLife = (fade ?? Infinity) * world.clock.rate;
  const recipe = {
    world,
    layer: finite(call, "layer", layer),
    source: still ? of(undefined) : source,
    still,
    draw: draw as ViewRecipe["draw"],
    inWorld: oneOf(call, "space", space, ["world", "screen"]) === "world",
    picture: piles ? new Pile(trail ?? Infinity, halfLife) : new Drawings(),
  };
  return piles ? new PilingView(stage, recipe) : new PlainView(stage, recipe);
}
