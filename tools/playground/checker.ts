import {
  closeCompletion,
  type Completion,
  type CompletionSource,
  currentCompletions,
  type EditorView,
  type Extension,
  hoverTooltip,
  insertCompletionText,
  selectedCompletionIndex,
  typescriptLanguage,
} from "../../deps/codemirror.ts";
import { likeliest } from "../../errors/checks.ts";
import { el } from "../../host/page/dom/dom.ts";
import { unpack } from "../../host/web/packed_text.ts";
import type { Answers } from "./checker_worker.ts";
import { TOOLKIT, TYPES_FILE } from "./parts.ts";

let worker: Promise<Worker> | undefined;

/** The checker is a large file of its own. A script element can load it from `file:` too. */
async function startWorker(): Promise<Worker> {
  await new Promise((onload) => document.head.append(el("script", { src: TYPES_FILE, onload })));
  const script = await unpack(Reflect.get(globalThis, "glowwormTypes"));
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** Asks TypeScript about a program. */
export async function ask<Question extends keyof Answers>(
  code: string,
  question: Question,
  ...values: Parameters<Answers[Question]>
): Promise<ReturnType<Answers[Question]>> {
  const { port1, port2 } = new MessageChannel();
  (await (worker ??= startWorker())).postMessage({ code, question, values }, [port2]);
  return await new Promise((resolve) => port1.onmessage = ({ data }) => resolve(data));
}

/** Advice on the unknown name that an error's message is about, if any. `names` are the toolkit's. */
export async function suggestion(
  code: string,
  message: string,
  names: string[],
): Promise<string | undefined> {
  const words: string[] = message.match(/[\w$]+/g) ?? [];
  const unknown = (await ask(code, "unknownNames")).find(({ name }) => words.includes(name));
  if (!unknown) return undefined;
  const { name, isProperty, meant } = unknown,
    ours = isProperty ? undefined : likeliest(name, names);
  const howTo = `import { ${ours} } from "${TOOLKIT}";`;
  if (ours === name) return `Import it: ${howTo}`;
  return meant ? `Did you mean ${meant}?` : ours && `Did you mean ${ours}? Import it: ${howTo}`;
}

function card(found: ReturnType<Answers["hover"]>): HTMLElement | null {
  if (!found) return null;
  return el("div", { className: "card" }, el("code", {}, found.type), el("p", {}, found.about));
}

/** Completes a name of the toolkit's, and adds it to the program's import. */
function completeAndImport(
  view: EditorView,
  { label }: Completion,
  from: number,
  to: number,
): void {
  const list = new RegExp(`(?<=import\\s*\\{)[^}]*\\}\\s*from\\s*["']${TOOLKIT}["']`);
  const at = view.state.doc.toString().search(list);
  view.dispatch(insertCompletionText(view.state, label, from, to), {
    changes: at < 0
      ? { from: 0, insert: `import { ${label} } from "${TOOLKIT}";\n` }
      : { from: at, insert: ` ${label},` },
  });
}

/**
 * For Enter. A name that is whole needs no completing, so this closes the list, unless another entry
 * has been picked, and leaves the key to begin a line.
 */
export function leaveWholeName(view: EditorView): false {
  const { state } = view, { head } = state.selection.main;
  const [word] = state.sliceDoc(state.doc.lineAt(head).from, head).match(/[\w$]*$/)!;
  const whole = currentCompletions(state).find(({ label }) => label === word);
  if (!whole || selectedCompletionIndex(state)) return false;
  if (whole.apply === completeAndImport) completeAndImport(view, whole, head - word.length, head);
  closeCompletion(view);
  return false;
}

/** Completion, and a name's type and summary under the pointer. `names` are the toolkit's. */
export function languageHelp(names: string[]): Extension {
  const autocomplete: CompletionSource = async (context) => {
    const word = context.matchBefore(/[\w$]*/)!, code = context.state.doc.toString();
    if (!word.text && !context.explicit && code[word.from - 1] !== ".") return null;
    if (/^\d/.test(word.text) || /\d\.$/.test(code.slice(0, word.from))) return null;
    const found = await ask(code, "completions", context.pos);
    const options: Completion[] = found.map(({ name, kind, rank }) => ({
      label: name,
      type: kind.replace(/^(const|let|var|parameter|alias)$/, "variable"),
      boost: -rank,
      info: async () => card(await ask(code, "completion", context.pos, name)),
    }));
    // Where the language's own globals fit, so do the toolkit's names.
    if (found.some(({ name }) => name === "Math")) {
      const others = names.filter((name) => !found.some((each) => each.name === name));
      options.push(...others.map((label) => (
        { label, type: "function", detail: TOOLKIT, boost: -12, apply: completeAndImport }
      )));
    }
    return { from: word.from, options, validFor: /^[\w$]*$/ };
  };
  const hover = hoverTooltip(async ({ state }, pos) => {
    const dom = card(await ask(state.doc.toString(), "hover", pos));
    return dom && { pos, above: true, create: () => ({ dom }) };
  });
  return [typescriptLanguage.data.of({ autocomplete }), hover];
}
