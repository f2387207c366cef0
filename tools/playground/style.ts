/** The colours of code, in the editor and in the gallery. */
export const CODE_STYLE = /* css */ `
:root { --keyword: #8a3ab9; --text-value: #2f7211; --number: #b34a00; --name: #155fa8; --chosen: #47720a2e; }
@media (prefers-color-scheme: dark) {
  :root { --keyword: #d3a4f5; --text-value: #b9e84c; --number: #ffb469; --name: #86c5ff; --chosen: #b9e84c33; }
}
.tok-keyword { color: var(--keyword); }
.tok-string, .tok-string2 { color: var(--text-value); }
.tok-number, .tok-bool, .tok-atom { color: var(--number); }
.tok-propertyName, .tok-typeName { color: var(--name); }
.tok-comment { color: var(--faint); font-style: italic; }
`;

/** CodeMirror's own selectors have two classes, so these begin with `.pane` to outrank them. */
export const PLAYGROUND_STYLE = /* css */ `
body { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr); height: 100dvh; }
body > header { grid-column: 1 / -1; display: flex; flex-wrap: wrap; align-items: center; gap: 6px; padding: 8px 14px; border-bottom: 1px solid var(--line); background: var(--panel); }
header a { margin-right: 10px; color: var(--accent); font-size: 17px; font-weight: 650; text-decoration: none; }
header a + a { font-size: inherit; font-weight: 600; }
header div { display: flex; gap: 6px; margin-left: auto; }
.sketches { display: flex; gap: 6px; padding: 8px 14px; border-bottom: 1px solid var(--line); }
.sketches :is(select, input[type=text]) { flex: 1; width: 0; min-width: 0; max-width: none; }
.sketches .run { border-color: transparent; background: var(--accent); color: var(--on-accent); font-weight: 600; }
.preview { position: relative; border-left: 1px solid var(--line); background: var(--back); }
iframe { position: absolute; width: 100%; height: 100%; border: 0; }
.pane { display: flex; flex-direction: column; min-height: 0; background: var(--panel); }
.notice { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; margin: 0; padding: 8px 14px; background: var(--chosen); color: inherit; }
.notice input[type=text] { flex: 1; max-width: none; }
.pane .advice:not(:empty) { flex: none; max-height: 25%; padding: 0 8px 8px; overflow: auto; }
.log, .problem { flex: none; max-height: 25%; padding: 8px 14px; overflow: auto; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
.log { border-top: 1px solid var(--line); color: var(--faint); }
.log:empty { display: none; }
.log [data-level=error] { color: var(--bad); }
.log [data-level=warn] { color: var(--number); }
.problem { display: flex; align-items: center; gap: 10px; border-top: 2px solid var(--bad); background: var(--back); }
.problem > :first-child { flex: 1; align-self: start; height: auto; padding: 0; border: 0; background: none; text-align: left; white-space: inherit; }
.problem b:not(:empty) { margin-right: 10px; color: var(--bad); }

.pane .cm-editor { flex: 1; min-height: 0; outline: none; }
.pane .cm-editor .cm-scroller { font: 13.5px/1.6 ui-monospace, Menlo, Consolas, monospace; }
.pane .cm-editor .cm-content { padding: 12px 0; }
.pane .cm-editor .cm-gutters { border: 0; background: var(--panel); color: var(--faint); }
.pane .cm-editor .cm-cursor { border-color: var(--text); }
.pane .cm-editor :is(.cm-activeLine, .cm-activeLineGutter) { background: #8881; }
.pane .cm-editor .cm-selectionBackground { background: var(--chosen) !important; }
.pane .cm-editor :is(.cm-tooltip, .cm-panels) { border: 1px solid var(--line); border-radius: 6px; background: var(--panel); color: var(--text); box-shadow: 0 4px 16px #0003; }
.pane .cm-editor .cm-tooltip-autocomplete li[aria-selected] { background: var(--accent); color: var(--on-accent); }
.pane .cm-editor :is(.cm-button, .cm-textfield) { background: var(--back); }
.pane .cm-editor .cm-completionInfo { padding: 0; }
.card { max-width: 400px; max-height: 220px; padding: 8px 10px; overflow: auto; }
.card code { font-size: 12px; white-space: pre-wrap; }

@media (max-width: 720px) {
  body { grid-template: auto minmax(0, 1fr) minmax(0, 1fr) / minmax(0, 1fr); }
  body > header, .sketches { gap: 4px; padding: 6px 8px; }
  header a { margin-right: 2px; font-size: 13px; }
  header div { gap: 4px; }
  header button, .sketches button { padding: 0 5px; font-size: 12px; }
  .preview { grid-row: 2; border: 0; border-bottom: 1px solid var(--line); }
  .pane .cm-editor .cm-foldGutter, .pane .cm-editor .cm-gutter-lint { display: none !important; }
}
@media (pointer: coarse) {
  header button, .sketches :is(button, select, input[type=text]) { height: 36px; }
  /* Safari zooms in on anything smaller. */
  .pane .cm-editor .cm-scroller { font-size: 16px; line-height: 1.4; }
}`;
