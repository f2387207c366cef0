export { basicSetup } from "npm:codemirror@6.0.2";
export {
  acceptCompletion,
  closeCompletion,
  currentCompletions,
  insertCompletionText,
  selectedCompletionIndex,
} from "npm:@codemirror/autocomplete@6.20.4";
export type { Completion, CompletionSource } from "npm:@codemirror/autocomplete@6.20.4";
export { historyField, indentWithTab, undo } from "npm:@codemirror/commands@6.11.1";
export { typescriptLanguage } from "npm:@codemirror/lang-javascript@6.2.5";
export { syntaxHighlighting } from "npm:@codemirror/language@6.13.1";
export { type Diagnostic, lintGutter, setDiagnostics } from "npm:@codemirror/lint@6.9.8";
export { EditorState, type Extension, Prec } from "npm:@codemirror/state@6.7.6";
export { EditorView, hoverTooltip, keymap } from "npm:@codemirror/view@6.43.15";
export { classHighlighter, highlightCode } from "npm:@lezer/highlight@1.2.5";
