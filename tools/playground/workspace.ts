import { el } from "../../host/page/dom/dom.ts";
import { addressOf, codeAt, FIRST_PROGRAM, NEW_PROGRAM } from "./addresses.ts";
import type { Editor } from "./editor.ts";
import { button, type Notify } from "./messages.ts";
import type { Parts } from "./parts.ts";
import {
  allSketches,
  erase,
  latestSketch,
  newId,
  relabel,
  type Sketch,
  storeCode,
  storedCode,
  storedUndo,
  storeUndo,
  titleIn,
} from "./sketches.ts";

const NOT_KEPT = "This browser will not keep your work. Save it, or share a link.";

/** In the menu, this comes before a sketch's id. Any other value is an address. */
const SKETCH = "sketch:";

/**
 * Which program is in the editor, and the controls that pick another. Nothing is overwritten unseen:
 * an edit of an example, of a link, or of a sketch that another tab has changed makes a new sketch.
 */
export class Workspace {
  readonly controls: HTMLElement[];
  /** The open sketch, and its code as this tab last read or stored it. */
  #sketch: { id: string; code: string } | undefined;
  readonly #menu = el("select", { ariaLabel: "Program", onchange: () => this.#pick() });
  readonly #nameField = el("input", { type: "text", ariaLabel: "Name", hidden: true });
  readonly #rename = button("Rename", "Give this sketch a name", () => this.#askName());
  readonly #delete = button("Delete", "It can be brought back", () => this.#markDeleted());

  /** `onOpen` is called when the editor has another program. */
  constructor(
    private readonly parts: Parts,
    private readonly editor: Editor,
    private readonly notify: Notify,
    private readonly onOpen: () => void,
  ) {
    const create = button("New", "Begin another sketch", () => this.#create());
    this.controls = [this.#menu, this.#nameField, create, this.#rename, this.#delete];
    addEventListener("popstate", () => this.openAddress());
    addEventListener("pagehide", () => this.#storeUndo());
    addEventListener("storage", () => {
      if (this.#isChangedElsewhere()) this.keep();
      this.#showMenu();
    });
  }

  /** What the open program is called. */
  get name(): string {
    return this.#stored()?.name ?? titleIn(this.editor.code);
  }

  /** Opens the sketch that this entry of the tab's history is of, or else the address. */
  async openAddress(): Promise<void> {
    const address = location.hash.slice(1);
    let sketch = allSketches().find(({ id }) => id === history.state?.sketch);
    this.notify();
    const linked = sketch || !address ? undefined : await codeAt(address, this.parts).catch(
      (error: Error) => void this.notify(error.message),
    );
    if (linked === undefined) sketch ??= latestSketch();
    this.#storeUndo();
    this.#sketch = sketch;
    this.editor.open(sketch?.code ?? linked ?? FIRST_PROGRAM, sketch && storedUndo(sketch.id));
    if (sketch?.deleted) this.#offerBack(sketch);
    if (sketch) this.showChanges();
    else this.#showMenu();
    this.onOpen();
  }

  /** Stores the editor's code. */
  keep(): void {
    const { code } = this.editor, clashes = this.#isChangedElsewhere();
    const id = clashes || !this.#sketch ? newId() : this.#sketch.id,
      isNew = id !== this.#sketch?.id;
    try {
      storeCode(id, code);
    } catch {
      return this.notify(NOT_KEPT);
    }
    this.#sketch = { id, code };
    if (isNew) this.showChanges();
    if (!clashes) return;
    this.notify(`Another tab has changed that sketch. This tab's code is kept as "${this.name}".`);
  }

  /** Brings the menu and the address up to date with the editor's code. */
  async showChanges(): Promise<void> {
    const { code } = this.editor, state = { sketch: this.#sketch?.id };
    // The entry has its sketch at once, since a reload may come before the code is packed.
    history.replaceState(state, "");
    this.#showMenu();
    const address = await addressOf(code);
    if (code !== this.editor.code || state.sketch !== history.state?.sketch) return;
    history.replaceState(state, "", `#${address}`);
  }

  #stored(): Sketch | undefined {
    return allSketches().find(({ id }) => id === this.#sketch?.id);
  }

  #isChangedElsewhere(): boolean {
    const stored = this.#sketch && storedCode(this.#sketch.id);
    return stored !== undefined && stored !== this.#sketch!.code;
  }

  #storeUndo(): void {
    if (this.#sketch) storeUndo(this.#sketch.id, this.editor.snapshot);
  }

  async #go(address: string, sketch?: string): Promise<void> {
    history.pushState({ sketch }, "", `#${address}`);
    await this.openAddress();
  }

  #pick(): void {
    const { value } = this.#menu;
    if (value.startsWith(SKETCH)) this.#go("", value.slice(SKETCH.length));
    else this.#go(value);
  }

  async #create(): Promise<void> {
    await this.#go(await addressOf(NEW_PROGRAM));
    this.keep();
    this.editor.goTo(undefined);
  }

  #askName(): void {
    const field = this.#nameField, { id } = this.#sketch!;
    Object.assign(field, { value: this.name, hidden: false });
    this.#menu.hidden = true;
    field.focus();
    field.select();
    field.onkeydown = ({ key }) => {
      if (key === "Escape") field.value = this.name;
      if (key === "Escape" || key === "Enter") field.blur();
    };
    field.onblur = () => {
      [field.hidden, this.#menu.hidden] = [true, false];
      if (field.value !== this.name) relabel(id, { name: field.value.trim() || undefined });
      this.#showMenu();
    };
  }

  async #markDeleted(): Promise<void> {
    const sketch = this.#stored()!;
    relabel(sketch.id, { deleted: true });
    await this.#go("");
    this.#offerBack(sketch);
  }

  #offerBack({ id, name }: Sketch): void {
    const restore = (): void => {
      relabel(id, { deleted: false });
      this.#go("", id);
    };
    const eraseForGood = (): void => {
      if (!confirm(`Erase "${name}"? It cannot be brought back.`)) return;
      erase(id);
      if (this.#sketch?.id === id) this.#sketch = undefined;
      this.#go("");
    };
    this.notify(
      `"${name}" is under Deleted in the menu.`,
      button("Restore", "Bring it back", restore),
      button("Erase", "Remove it from this browser for good", eraseForGood),
    );
  }

  #showMenu(): void {
    const { examples } = this.parts, address = location.hash.slice(1), all = allSketches();
    const option = (value: string, name: string): HTMLElement => el("option", { value }, name);
    const group = (label: string, options: HTMLElement[]): HTMLElement[] =>
      options.length > 0 ? [el("optgroup", { label }, ...options)] : [];
    const sketches = (areDeleted: boolean): HTMLElement[] =>
      all.filter(({ deleted = false }) => deleted === areDeleted)
        .map(({ id, name }) => option(SKETCH + id, name));
    const open = this.#stored(), isListed = open || Object.hasOwn(examples, address);
    this.#menu.replaceChildren(
      ...isListed ? [] : [option(address, this.name)],
      ...group("Your sketches", sketches(false)),
      ...group("Examples", Object.entries(examples).map(([at, { title }]) => option(at, title))),
      ...group("Deleted", sketches(true)),
    );
    this.#menu.value = open ? SKETCH + open.id : address;
    this.#rename.disabled = !open;
    this.#delete.disabled = !open || open.deleted === true;
  }
}
