import type { Run } from "../../../run.ts";
import { withUnit } from "../../../measure/units.ts";
import type { ParamSubject, Scalar } from "../../../input/params.ts";
import { el, section } from "../dom/dom.ts";
import { icon, ICONS } from "../dom/icons.ts";
import { fieldStep, scaleOf } from "./slider_scale.ts";
import { parseSeed } from "../history/branch.ts";
import type { Timeline } from "../history/timeline.ts";

const RESTARTS = "A change restarts the run";

/** The fields of one setting. */
interface Fields {
  beside: HTMLElement;
  below?: HTMLElement;
  show(value: Scalar): void;
}

/** `settled` is false while a slider is still being dragged. */
type Send = (value: Scalar, settled?: boolean) => void;

function numberFields(param: ParamSubject, send: Send): Fields {
  const { min = "", max = "" } = param.range, scale = scaleOf(param);
  const step = String(fieldStep(param));
  const field = el("input", { type: "number", min: String(min), max: String(max), step });
  field.onchange = () => send(field.value);
  if (!scale) return { beside: field, show: (value) => field.value = String(value) };
  const slider = el("input", { type: "range", ariaLabel: withUnit(param.name, param.range.unit) });
  Object.assign(slider, { min: scale.min, max: scale.max, step: scale.step });
  slider.oninput = slider.onchange = ({ type }) => {
    const value = scale.valueAt(slider.valueAsNumber);
    field.value = slider.ariaValueText = String(value);
    send(value, type === "change");
  };
  const show = (value: Scalar): void => {
    field.value = slider.ariaValueText = String(value);
    slider.valueAsNumber = scale.placeOf(value as number);
  };
  return { beside: field, below: slider, show };
}

function fieldsFor(param: ParamSubject, send: Send): Fields {
  const { fallback, range: { options } } = param;
  if (options) {
    const select = el("select", {}, ...options.map((option) => el("option", {}, String(option))));
    select.onchange = () => send(options[select.selectedIndex]);
    return { beside: select, show: (value) => select.selectedIndex = options.indexOf(value) };
  }
  if (typeof fallback === "number") return numberFields(param, send);
  const key = typeof fallback === "boolean" ? "checked" : "value";
  const field = el("input", {
    type: key === "checked" ? "checkbox" : "text",
    onchange: () => send(field[key]),
  });
  return { beside: field, show: (value) => Object.assign(field, { [key]: value }) };
}

/** One setting. It always shows the value that the run has, and says why if it refuses another. */
class Control {
  readonly element: HTMLElement;
  readonly #fields: Fields;
  readonly #error = el("p", { className: "refusal", role: "status" });
  #shown: Scalar | undefined;

  /** `apply` may throw. */
  constructor(name: string, restarts: boolean, makeFields: (send: Send) => Fields, apply: Send) {
    const { beside, below } = this.#fields = makeFields((value, settled = true) => {
      try {
        apply(value, settled);
        this.clearRefusal();
      } catch (error) {
        this.#error.textContent = (error as Error).message.replace(" (at tick 0)", "");
      }
      if (settled) this.#shown = undefined;
    });
    const mark = restarts ? el("i", { title: RESTARTS }, icon(ICONS.Restart)) : "";
    if (restarts) beside.title = (below ?? beside).title = RESTARTS;
    const label = el("label", {}, el("span", {}, name, mark), beside);
    this.element = el("div", { className: "control" }, label, below ?? "", this.#error);
  }

  clearRefusal(): void {
    this.#error.textContent = "";
  }

  show(value: Scalar): void {
    if (value !== this.#shown) this.#fields.show(this.#shown = value);
  }
}

/** A control for each parameter, and one for the seed. */
export class Controls {
  readonly element: HTMLElement;
  readonly #list = el("div");
  readonly #seed: Control;
  #controls = new Map<string, Control>();
  #declared = "";

  constructor(private readonly timeline: Timeline) {
    const seedFields = (send: Send): Fields => {
      const field = el("input", { type: "number", min: "0", onchange: () => send(field.value) });
      const dice = el("button", { ariaLabel: "New seed", onclick: () => send("random") }, "New");
      return { beside: field, below: dice, show: (value) => field.value = String(value) };
    };
    this.#seed = new Control("Seed", true, seedFields, (value) => {
      timeline.restart({ seed: value === "random" ? value : parseSeed(String(value)) });
    });
    this.#seed.element.classList.add("seed");
    const legend = el("p", { className: "legend" }, el("i", {}, icon(ICONS.Restart)), RESTARTS);
    this.element = section("Settings", this.#list, this.#seed.element, legend);
  }

  /** Makes the controls for the parameters of a run. */
  attach({ params }: Run): void {
    for (const control of [this.#seed, ...this.#controls.values()]) control.clearRefusal();
    const all = [...params.all.values()];
    // Making the controls anew on each restart would take the focus from the one in use.
    const declared = JSON.stringify(
      all.map(({ name, range, fallback, readBySetup }) => [name, range, fallback, readBySetup]),
    );
    if (declared === this.#declared) return;
    this.#declared = declared;
    this.#controls = new Map(all.map((param) => [param.name, this.#controlFor(param)]));
    this.#list.replaceChildren(...[...this.#controls.values()].map(({ element }) => element));
  }

  update(): void {
    this.#seed.show(this.timeline.run.seed);
    for (const [name, value] of this.timeline.values) this.#controls.get(name)?.show(value);
  }

  #controlFor(param: ParamSubject): Control {
    const { timeline } = this, { name, readBySetup } = param;
    const label = withUnit(name, param.range.unit);
    return new Control(label, readBySetup, (send) => fieldsFor(param, send), (given, settled) => {
      const value = param.parse(given);
      if (value === timeline.values.get(name)) return;
      if (!readBySetup) timeline.addInput(["set", name, value]);
      else if (settled) timeline.restart({ params: { [name]: value } });
    });
  }
}
