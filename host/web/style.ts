/** The look of the page, and of the gallery. */
export const STYLE = /* css */ `
:root {
  color-scheme: light dark;
  --back: #eeefe9; --panel: #fbfbf8; --text: #1d211a; --faint: #62685b; --line: #dcded4;
  --accent: #47720a; --on-accent: #fff; --bad: #c2282d;
}
@media (prefers-color-scheme: dark) {
  :root {
    --back: #0e100d; --panel: #171a15; --text: #e8ebe2; --faint: #969d8d; --line: #2c3128;
    --accent: #b9e84c; --on-accent: #141a05; --bad: #ff8589;
  }
}
* { box-sizing: border-box; }
[hidden], p:empty { display: none !important; }
body {
  display: grid; grid-template-columns: minmax(0, 1fr) 320px; height: 100dvh; margin: 0;
  background: var(--back); color: var(--text); accent-color: var(--accent);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

main { display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); gap: 16px; padding: 24px 24px 6px; min-height: 0; }
.screen { position: relative; }
.screen canvas {
  position: absolute; inset: 0; margin: auto; border-radius: 6px;
  box-shadow: 0 0 0 1px var(--line), 0 8px 28px #0002;
}
.typing { position: absolute; left: 50%; top: 4px; translate: -50%; padding: 2px 12px; border-radius: 12px; background: var(--accent); color: var(--on-accent); font-weight: 600; opacity: 0; pointer-events: none; }
/* An iPhone zooms in on a field whose text is under 16px. */
.typing textarea { position: absolute; width: 1px; height: 1px; opacity: 0; font-size: 16px; }
@media (pointer: coarse) { .typing:not(:focus-within) { opacity: 1; } }
.takes-touch { touch-action: none; }
.player { container-type: inline-size; }
.transport { display: flex; align-items: center; gap: 6px; width: min(100%, 860px); margin: auto; }
.transport button { display: grid; place-items: center; flex: none; width: 40px; height: 40px; padding: 0; border: 0; border-radius: 50%; background: none; }
.transport button:enabled:hover { background: var(--line); }
.transport select { width: 5.6em; }
.transport [aria-label=Inspect][aria-pressed=true] { background: var(--line); color: var(--accent); }
.transport button.main, .transport button.main:enabled:hover { background: var(--accent); color: var(--on-accent); }
svg { width: 22px; fill: currentColor; stroke: currentColor; stroke-width: 1.6; stroke-linejoin: round; stroke-linecap: round; }
.track { display: flex; align-items: center; gap: 8px; flex: 1; min-width: 0; margin: 0 6px; }
.keypad { display: flex; justify-content: space-between; align-items: center; gap: 12px; margin-bottom: 24px; user-select: none; -webkit-user-select: none; }
.keypad div { display: flex; flex-wrap: wrap; justify-content: center; gap: 4px; touch-action: none; }
.keypad .left:empty { display: none; }
.keypad .left:empty + .right { margin: auto; }
.keypad .cross { display: grid; grid-template-areas: ". u ." "l d r"; flex: none; }
kbd {
  min-width: 52px; padding: 0 12px; border-radius: 12px; box-shadow: 0 0 0 1px var(--faint) inset;
  background: var(--panel); font: 600 18px/52px system-ui, sans-serif; text-align: center;
}
kbd[aria-pressed=true] { background: var(--accent); color: var(--on-accent); }
.clock { flex: none; min-width: 5ch; color: var(--faint); text-align: right; white-space: nowrap; }
.hint { min-height: 20px; margin-top: 4px; color: var(--faint); font-size: 12px; text-align: center; }
.start, .winding {
  position: absolute; top: 50%; left: 50%; translate: -50% -50%; display: flex; align-items: center; gap: 10px;
  border: 0; border-radius: 26px; box-shadow: 0 4px 24px #0006; white-space: nowrap;
}
.start { height: 52px; padding: 0 26px 0 20px; background: var(--accent); color: var(--on-accent); font-size: 17px; font-weight: 600; }
.winding { padding: 10px 12px 10px 20px; background: var(--panel); animation: appear 0.1s 0.3s both; }
.winding progress { width: 110px; }
.winding button { padding: 0 12px; border-radius: 15px; }
@keyframes appear { from { opacity: 0; visibility: hidden; } }
.warning { position: absolute; inset: auto 0 0; max-width: 520px; margin: 8px auto; padding: 10px 14px; border-left: 4px solid var(--bad); border-radius: 6px; background: var(--panel); color: var(--text); }
.ring { position: absolute; top: -13px; left: -13px; width: 26px; height: 26px; border: 2px solid #fff; border-radius: 50%; box-shadow: 0 0 0 2px #000, inset 0 0 0 1px #000; pointer-events: none; }

aside { overflow-y: auto; padding: 24px 20px; background: var(--panel); border-left: 1px solid var(--line); overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 22px; font-weight: 650; letter-spacing: -0.01em; line-height: 1.2; }
h2 { margin: 0 0 10px; color: var(--faint); font-size: 11px; font-weight: 600; letter-spacing: 0.08em; text-transform: uppercase; }
p { margin: 6px 0 0; color: var(--faint); }
section { margin-top: 18px; padding-top: 16px; border-top: 1px solid var(--line); }
button, select, input { color: inherit; font: inherit; }
button, select, input[type=number], input[type=text] { height: 30px; padding: 0 8px; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); }
button { cursor: pointer; }
button:hover { border-color: var(--faint); }
button:disabled { opacity: 0.4; cursor: default; }
input[type=number] { width: 112px; flex: none; }
input[type=text], .control select { min-width: 112px; max-width: 60%; }
input[type=checkbox] { width: 18px; height: 18px; margin: 6px 0; }
input[type=range] { width: 100%; height: 24px; margin: 0; appearance: none; background: none; cursor: pointer; }
input::-webkit-slider-runnable-track { height: 4px; border-radius: 2px; background: var(--line); }
input::-moz-range-track { height: 4px; border-radius: 2px; background: var(--line); }
input::-webkit-slider-thumb { width: 16px; height: 16px; margin-top: -6px; border-radius: 50%; background: var(--accent); appearance: none; }
input::-moz-range-thumb { width: 16px; height: 16px; border: 0; border-radius: 50%; background: var(--accent); }
.control { margin-bottom: 8px; }
label, figcaption { display: flex; align-items: center; justify-content: space-between; gap: 12px; }
.seed { display: flex; flex-wrap: wrap; gap: 0 6px; margin: 0; }
.seed label { flex: 1; }
i svg { width: 14px; margin-left: 4px; color: var(--faint); vertical-align: -2px; }
.legend { font-size: 12px; }
.legend svg { margin: 0 4px 0 -3px; }
.refusal { flex-basis: 100%; margin: 2px 0 0; color: var(--bad); font-size: 13px; }
.notices p { display: flex; gap: 8px; margin-top: 10px; padding: 8px 4px 8px 10px; border-left: 3px solid var(--bad); border-radius: 4px; background: var(--back); color: inherit; }
.notices span { flex: 1; }
.notices button { height: 20px; border: 0; background: none; }
.agent { display: flex; flex-wrap: wrap; align-items: start; gap: 0 8px; margin-top: 10px; padding: 8px; border-radius: 8px; background: var(--back); }
.agent canvas { width: 88px; border-radius: 50%; box-shadow: 0 0 0 1px var(--line); }
.agent > .tree { flex: 1; min-width: 0; margin: 0; }
.agent > .tree + .tree { flex-basis: 100%; }
.stale { opacity: 0.3; }
.tree { margin-top: 8px; font-size: 13px; }
.tree .tree { margin: 0 0 0 4px; padding-left: 8px; border-left: 1px solid var(--line); }
.tree summary { display: flex; gap: 4px; padding: 2px 0; list-style: none; white-space: nowrap; cursor: pointer; }
.tree summary::-webkit-details-marker { display: none; }
.tree summary::before { content: "›"; flex: none; width: 9px; color: var(--faint); text-align: center; }
.tree [open] > summary::before { rotate: 90deg; }
.leaf > summary { cursor: auto; }
.leaf > summary::before { visibility: hidden; }
.tree code { flex: 1; min-width: 0; margin-left: 8px; overflow: hidden; color: var(--faint); font: inherit; text-align: right; text-overflow: ellipsis; }
.leaf > summary code { color: inherit; font-weight: 600; }
figure { position: relative; margin: 0 0 8px; }
figure svg { display: block; width: 100%; overflow: visible; }
figure svg * { pointer-events: none; }
figure output {
  position: absolute; right: 0; padding: 2px 6px; border-radius: 4px; background: var(--panel);
  box-shadow: 0 0 0 1px var(--line); font-size: 12px; white-space: pre-wrap; pointer-events: none;
}
figcaption :last-child { font-weight: 600; }
.files { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; }
.files .wide { grid-column: 1 / -1; max-width: none; }

.banner { position: fixed; z-index: 1; inset: 0 0 auto; margin: 0; padding: 4px 12px; background: var(--text); color: var(--back); font-size: 12px; text-align: center; }
.error {
  position: fixed; z-index: 1; inset: 16px 16px auto; display: flex; gap: 16px; max-width: 760px; max-height: 60dvh; margin: auto;
  padding: 16px; overflow: auto; border-left: 4px solid var(--bad); border-radius: 6px; background: var(--panel); box-shadow: 0 8px 32px #0006;
}
.error pre { flex: 1; margin: 0; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }

@container (max-width: 560px) {
  .transport { flex-wrap: wrap; gap: 0; }
  .transport button { width: 36px; }
  .transport button.main { height: 36px; }
  .transport select { margin: 0 auto 0 4px; }
  .track { order: -1; flex-basis: 100%; }
}
@media (max-height: 600px) {
  main { gap: 6px; padding: 10px 10px 2px; }
}
@media (max-width: 720px), (max-width: 1000px) and (max-aspect-ratio: 6 / 5) {
  body { display: block; height: auto; background: var(--panel); }
  main { gap: 8px; padding: 10px; background: var(--back); }
  .screen { width: 100%; max-height: 70dvh; aspect-ratio: var(--shape); }
  aside { border: 0; border-top: 1px solid var(--line); }
}
@media (max-height: 500px) and (pointer: coarse) {
  body { display: block; height: auto; }
  main { height: calc(100dvh - var(--above, 0px)); gap: 4px 0; padding: 6px; }
  .screen { max-height: none; aspect-ratio: auto; }
  .transport button, .transport button.main { width: 34px; height: 34px; }
  .hint, .clock { display: none; }
}
/* On a screen that lies sideways, the keys are beside the picture. */
@media (max-height: 500px) and (pointer: coarse) and (orientation: landscape) {
  main { grid-template: "left screen right" minmax(0, 1fr) "player player player" auto / auto minmax(0, 1fr) auto; }
  .screen { grid-area: screen; }
  .player { grid-area: player; }
  .keypad { display: contents; }
  .keypad .left, .keypad .right, .keypad .left:empty + .right { flex-flow: column; align-self: center; gap: 12px; max-width: 30vw; }
  .keypad .left { grid-area: left; margin-right: 8px; }
  .keypad .right, .keypad .left:empty + .right { grid-area: right; margin: 0 0 0 8px; }
  .keypad .others { display: grid; grid: repeat(4, auto) / auto-flow minmax(0, 72px); }
  .keypad .others kbd { min-width: 0; padding: 0; overflow: hidden; }
}
@media (pointer: coarse) {
  aside button, select, input[type=number], input[type=text] { height: 40px; font-size: 16px; }
  input[type=range] { height: 36px; }
  .tree summary { padding: 6px 0; }
}
body.bare { display: block; height: 100dvh; background: none; }
.bare main { height: 100%; gap: 0; padding: 0; background: none; }
.bare .screen { max-height: none; aspect-ratio: auto; }
.bare .screen canvas { border-radius: 0; outline-offset: -2px; box-shadow: none; }
.bare [aria-label=Mute] { position: absolute; right: 8px; bottom: 8px; display: grid; place-items: center; opacity: 0.7; }`;
