import type { Input } from "../../../input/queue.ts";
import type { Keyboard } from "../../../input/keys.ts";
import { el } from "../dom/dom.ts";

/** Keys that sit as on a keyboard: up, left, down and right. */
const CROSSES = [
  ["KeyW", "KeyA", "KeyS", "KeyD"],
  ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"],
];

const labelOf = (code: string): string =>
  "↑←↓→"[CROSSES[1].indexOf(code)] ?? code.replace(/^(Key|Digit)|(Left|Right)$/, "");

/** On a touch screen: a button for each key that the program uses. */
export class Keypad {
  readonly element: HTMLElement = el("div", { className: "keypad", role: "group", hidden: true });
  readonly #codes = new Set<string>();
  /** The key under each finger that is down. */
  readonly #fingers = new Map<number, string | undefined>();
  #touched = matchMedia("(pointer: coarse)").matches;

  /** `named` are the keys that the program's text mentions. */
  constructor(
    private readonly named: readonly string[],
    private readonly input: Input,
  ) {
    const { element } = this, fingers = this.#fingers;
    element.ariaLabel = "Keys";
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
  update({ asked, observed }: Keyboard): void {
    if (!this.#touched || asked.size === 0 && !observed) return;
    const codes = this.#codes, before = codes.size;
    for (const code of [...this.named, ...asked]) codes.add(code);
    // The program listens for keys and names none, so offer Space.
    if (codes.size === 0) codes.add("Space");
    if (codes.size === before) return;

    const key = (code: string, gridArea = ""): HTMLElement => {
      const button = el("kbd", { role: "button", ariaLabel: code }, labelOf(code));
      button.dataset.code = code;
      button.style.gridArea = gridArea;
      return button;
    };
    const others = [...codes].filter((code) => !CROSSES.flat().includes(code)).sort();
    const groups = [
      ...CROSSES.map((cross) => {
        const keys = cross.flatMap((code, i) => codes.has(code) ? key(code, "uldr"[i]) : []);
        return el("div", { className: "cross" }, ...keys);
      }),
      el("div", {}, ...others.map((code) => key(code))),
    ];
    this.element.replaceChildren(...groups.filter((group) => group.firstChild));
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
