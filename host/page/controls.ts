import type { Engine } from "../../instance.ts";
import type { ParamSubject, Scalar } from "../../model/params.ts";
import { LAST_SEED } from "../../model/random.ts";
import { el, section } from "./dom.ts";

/** What the controls ask for. */
export interface Requests {
  /** `settled` is false while a slider is still being dragged. */
  set(name: string, value: Scalar, settled: boolean): void;
  seed(seed: number | "random"): void;
}

interface Control {
  element: HTMLElement;
  show(value: Scalar): void;
}

function row(name: string, field: HTMLElement, ...below: HTMLElement[]): HTMLElement {
  return el(
    "div",
    { className: "control" },
    el("label", {}, el("span", {}, name), field),
    ...below,
  );
}

function numberControl(
  param: ParamSubject,
  send: (value: Scalar, settled: boolean) => void,
): Control {
  const { min, max, step } = param.range, ranged = min !== undefined && max !== undefined;
  const range = { min: String(min ?? ""), max: String(max ?? "") };
  const field = el("input", { type: "number", ...range, step: param.whole ? "1" : "any" });
  // With no step, a slider has between 100 and 1,000 round ones.
  const stride = step ?? Number(`1e${Math.floor(Math.log10((max! - min!) / 100))}`);
  const slider = el("input", {
    type: "range",
    ariaLabel: param.name,
    ...range,
    step: String(stride),
  });
  const show = (value: Scalar): void => {
    field.value = slider.value = String(value);
    field.setCustomValidity("");
  };
  slider.oninput = slider.onchange = ({ type }) => {
    field.value = slider.value;
    send(slider.valueAsNumber, type === "change");
  };
  field.onchange = () => {
    const value = field.valueAsNumber;
    field.setCustomValidity(param.accepts(value) ? "" : `It must be ${param.wanted}.`);
    if (field.reportValidity()) show(value), send(value, true);
  };
  return { element: row(param.name, field, ...ranged ? [slider] : []), show };
}

function controlFor(param: ParamSubject, requests: Requests): Control {
  const { name, fallback, range: { options } } = param;
  const send = (value: Scalar, settled = true): void => requests.set(name, value, settled);
  if (options) {
    const select = el("select", {}, ...options.map((option) => el("option", {}, String(option))));
    select.onchange = () => send(options[select.selectedIndex]);
    return {
      element: row(name, select),
      show: (value) => select.selectedIndex = options.indexOf(value),
    };
  }
  if (typeof fallback === "number") return numberControl(param, send);
  const key = typeof fallback === "boolean" ? "checked" : "value";
  const field = el("input", {
    type: key === "checked" ? "checkbox" : "text",
    onchange: () => send(field[key]),
  });
  return { element: row(name, field), show: (value) => Object.assign(field, { [key]: value }) };
}

/** A control for each parameter, and one for the seed. */
export class Controls {
  readonly element: HTMLElement;
  readonly #list = el("div");
  readonly #seed = el("input", {
    type: "number",
    min: "0",
    max: String(LAST_SEED),
    required: true,
  });
  #controls = new Map<string, Control>();
  #declared = "";

  constructor(private readonly requests: Requests) {
    const seed = this.#seed;
    seed.onchange = () => seed.reportValidity() && requests.seed(seed.valueAsNumber);
    const dice = el(
      "button",
      { ariaLabel: "New seed", onclick: () => requests.seed("random") },
      "New",
    );
    const seedRow = row("Seed", seed, dice);
    seedRow.classList.add("seed");
    this.element = section("Settings", this.#list, seedRow);
  }

  /** Shows the parameters of an instance, and follows them as they change. */
  attach({ params, seed }: Engine): void {
    const all = [...params.all.values()];
    // Making the controls anew on each restart would take the focus from the one in use.
    const declared = JSON.stringify(
      all.map(({ name, range, fallback }) => [name, range, typeof fallback]),
    );
    if (declared !== this.#declared) {
      this.#declared = declared;
      this.#controls = new Map(all.map((param) => [param.name, controlFor(param, this.requests)]));
      this.#list.replaceChildren(...[...this.#controls.values()].map(({ element }) => element));
    }
    this.#seed.valueAsNumber = seed;
    for (const param of all) param.subscribe(this.#controls.get(param.name)!.show);
  }
}
