import {
  acceptCompletion,
  basicSetup,
  classHighlighter,
  type Diagnostic,
  EditorState,
  EditorView,
  type Extension,
  historyField,
  indentWithTab,
  keymap,
  lintGutter,
  Prec,
  setDiagnostics,
  syntaxHighlighting,
  typescriptLanguage,
  undo,
} from "../../deps/codemirror.ts";
import { ask, languageHelp, leaveWholeName } from "./checker.ts";
import type { Problem, Reason } from "./parts.ts";

const STORED_FIELDS = { history: historyField };

/** What the editor asks for. */
interface Requests {
  onChange(code: string): void;
  onRun(reason: Reason): void;
}

/** The code, with the error that stopped it and TypeScript's warnings marked in it. */
export class Editor {
  readonly #view = new EditorView();
  readonly element: HTMLElement = this.#view.dom;
  readonly #extensions: Extension;
  #problem: Diagnostic[] = [];
  #warnings: Diagnostic[] = [];

  /** `names` are those that the toolkit exports. */
  constructor(names: string[], { onChange, onRun }: Requests) {
    const run = (reason: Reason) => (): boolean => {
      onRun(reason);
      return true;
    };
    this.#extensions = [
      // It comes before the keys of completion, which have the same precedence.
      Prec.highest(keymap.of([{ key: "Enter", run: leaveWholeName }])),
      basicSetup,
      typescriptLanguage,
      syntaxHighlighting(classHighlighter),
      languageHelp(names),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Code" }),
      Prec.high(keymap.of([
        { key: "Mod-Enter", run: run("restart") },
        { key: "Mod-s", run: run("continue") },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
      ])),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        this.#problem = this.#warnings = [];
        onChange(this.code);
      }),
    ];
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** The code with its undo history, as JSON text. */
  get snapshot(): string {
    return JSON.stringify(this.#view.state.toJSON(STORED_FIELDS));
  }

  /** Begins on another program. If `snapshot` is of the same code, its edits can be undone. */
  open(doc: string, snapshot = "{}"): void {
    const earlier = JSON.parse(snapshot), extensions = this.#extensions;
    this.#problem = this.#warnings = [];
    this.#view.setState(
      earlier.doc === doc
        ? EditorState.fromJSON(earlier, { extensions }, STORED_FIELDS)
        : EditorState.create({ doc, extensions }),
    );
  }

  undo(): void {
    undo(this.#view);
  }

  /** Marks a problem on its line, or with none takes the mark away. */
  mark(problem?: Problem): void {
    const line = this.#line(problem?.line);
    const from = line ? line.from + line.text.search(/\S|$/) : 0;
    this.#problem = line
      ? [{ from, to: line.to, severity: "error", message: problem!.message }]
      : [];
    this.#showMarks();
  }

  goTo(number: number | undefined): void {
    const line = this.#line(number);
    if (line) this.#view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** Underlines what TypeScript finds wrong. That does not keep a program from running. */
  async check(): Promise<void> {
    const { code } = this, found = await ask(code, "warnings");
    if (code !== this.code) return;
    this.#warnings = found.map((warning) => ({ ...warning, severity: "warning" }));
    this.#showMarks();
  }

  #line(number = 0): ReturnType<EditorState["doc"]["line"]> | undefined {
    const { doc } = this.#view.state;
    return Number.isInteger(number) && number >= 1
      ? doc.line(Math.min(number, doc.lines))
      : undefined;
  }

  #showMarks(): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, [...this.#problem, ...this.#warnings]));
  }
}
