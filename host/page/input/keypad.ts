import { el } from "../dom/dom.ts";
import type { LiveInput } from "./live_input.ts";

/** Keys that sit as on a keyboard: up, left, down and right. */
export const CROSSES: string[][] = [
  ["KeyW", "KeyA", "KeyS", "KeyD"],
  ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"],
];

const labelOf = (code: string): string =>
  "↑←↓→"[CROSSES[1].indexOf(code)] ?? code.replace(/^(Key|Digit)|(Left|Right)$/, "");

function keyButton(code: string, gridArea = ""): HTMLElement {
  const button = el("kbd", { role: "button", ariaLabel: code }, labelOf(code));
  button.dataset.code = code;
  button.style.gridArea = gridArea;
  return button;
}

/** The keys of each cross, and then all the others. A group with no key is left out. */
function groupsOf(codes: Set<string>): HTMLElement[] {
  const crosses = CROSSES.map((cross) => {
    const keys = cross.flatMap((code, i) => codes.has(code) ? keyButton(code, "uldr"[i]) : []);
    return el("div", { className: "cross" }, ...keys);
  });
  const others = [...codes].filter((code) => !CROSSES.flat().includes(code)).sort();
  const rest = el("div", { className: "others" }, ...others.map((code) => keyButton(code)));
  return [...crosses, rest].filter((group) => group.firstChild);
}

/** On a touch screen: a button for each key that the program uses. */
export class Keypad {
  readonly element: HTMLElement = el("div", { className: "keypad", role: "group", hidden: true });
  readonly #left = el("div", { className: "left" });
  readonly #right = el("div", { className: "right" });
  readonly #codes = new Set<string>();
  /** The key under each finger that is down. */
  readonly #fingers = new Map<number, string | undefined>();
  #touched = matchMedia("(pointer: coarse)").matches;

  constructor(private readonly input: LiveInput) {
    const { element } = this, fingers = this.#fingers;
    element.ariaLabel = "Keys";
    element.append(this.#left, this.#right);
    // A finger may slide from one key to the next.
    const slide = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      const under = document.elementFromPoint(clientX, clientY) as HTMLElement | null;
      this.#change(() => fingers.set(pointerId, under?.dataset.code));
    };
    element.onpointerdown = slide;
    element.onpointermove = (event) => fingers.has(event.pointerId) && slide(event);
    element.oncontextmenu = () => false;
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => this.#change(() => fingers.delete(pointerId)));
    }
    // A laptop's touch screen is not its main pointer. Its keys appear once it has been used.
    addEventListener("touchend", () => this.#touched = true);
  }

  /** Adds the keys that the run has come to use. */
  update(): void {
    if (!this.#touched) return;
    const codes = this.#codes, before = codes.size;
    for (const code of this.input.keysInUse) codes.add(code);
    if (codes.size === before) return;
    // The last group is for the right thumb, and any others are for the left.
    const groups = groupsOf(codes);
    this.#right.replaceChildren(groups.pop()!);
    this.#left.replaceChildren(...groups);
    this.element.hidden = false;
  }

  /** Changes the fingers, and presses and releases keys to match. */
  #change(change: () => void): void {
    const before = new Set(this.#fingers.values());
    change();
    const after = new Set(this.#fingers.values());
    for (const key of this.element.querySelectorAll("kbd")) {
      const code = key.dataset.code!, down = after.has(code);
      if (down === before.has(code)) continue;
      key.ariaPressed = String(down);
      if (down) this.input.keyDown(code);
      else this.input.keyUp(code);
    }
  }
}
