import { plainText } from "../../live/devices.ts";
import { el, focusQuietly } from "../dom/dom.ts";
import type { Timeline } from "../history/timeline.ts";
import type { LiveInput } from "./live_input.ts";

/** The field always holds this, since a phone reports no Backspace in an empty one. */
const FILLER = "\u200b";

/**
 * While the program takes text, an unseen field has the picture's focus. So the browser sees to
 * layouts, dead keys, input methods and pasting, and a phone shows its keyboard.
 */
export class Typing {
  readonly #field = el("textarea", { value: FILLER, spellcheck: false, tabIndex: -1 });
  /** A phone may open its keyboard only for a tap, so this asks for one on the picture. */
  readonly element: HTMLElement = el("div", { className: "typing" }, "Tap to type", this.#field);
  readonly #onPhone = matchMedia("(pointer: coarse)").matches;
  /** What the field held when the run was last told. */
  #sent = FILLER;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly timeline: Timeline,
    private readonly input: LiveInput,
  ) {
    const field = this.#field;
    this.element.hidden = true;
    field.ariaLabel = "Text for the program";
    for (const aid of ["autocomplete", "autocorrect", "autocapitalize"]) {
      field.setAttribute(aid, "off");
    }
    // The program's text grows only at its end, so the arrows must not move the caret.
    field.onkeydown = field.onbeforeinput = ({ isComposing }: KeyboardEvent | InputEvent) => {
      if (!isComposing) field.selectionStart = field.selectionEnd = field.value.length;
    };
    field.oninput = (event) => this.#send((event as InputEvent).isComposing);
    field.addEventListener("compositionend", () => this.#send(false));
    canvas.addEventListener("click", () => this.#takeFocus());
    // Shift+Tab from the field passes over the picture, which would hand the focus straight back.
    field.onfocus = () => canvas.tabIndex = -1;
    field.onblur = () => canvas.tabIndex = 0;
    canvas.addEventListener("focus", () => this.#onPhone || this.#takeFocus());
  }

  /** Call it once a frame. */
  update(): void {
    const { canvas, element, timeline } = this;
    // A phone's keyboard would cover a run that is only being watched again.
    const wanted = timeline.run.input.keyboard.typing && !timeline.player.ended &&
      !(this.#onPhone && timeline.hasFuture);
    if (wanted !== element.hidden) return;
    if (document.activeElement === this.#field) {
      element.hidden = true;
      focusQuietly(canvas);
    }
    element.hidden = !wanted;
    const inControl = ![canvas, document.body].includes(document.activeElement as HTMLElement);
    if (document.hasFocus() && !inControl) this.#takeFocus();
  }

  #takeFocus(): void {
    if (!this.element.hidden) this.#field.focus({ preventScroll: true });
  }

  /** Types what has changed in the field. */
  #send(composing: boolean): void {
    // A desktop composes one accent or phrase, but a phone a whole word, which must show as it grows.
    if (composing && !this.#onPhone) return;
    const field = this.#field, before = [...this.#sent], after = [...field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    this.input.type("\b".repeat(before.length - same) + plainText(after.slice(same).join("")));
    if (!composing) field.value = FILLER;
    this.#sent = field.value;
  }
}
