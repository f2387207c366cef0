import { classHighlighter, highlightCode, typescriptLanguage } from "../deps/codemirror.ts";
import { escape } from "../deps/html_escaper.ts";

/** TypeScript as HTML, with the classes that `CODE_STYLE` colours. */
export function highlighted(code: string): string {
  let html = "";
  const add = (text: string, classes?: string): void => {
    html += classes ? `<span class="${classes}">${escape(text)}</span>` : escape(text);
  };
  highlightCode(
    code,
    typescriptLanguage.parser.parse(code),
    classHighlighter,
    add,
    () => add("\n"),
  );
  return html;
}
