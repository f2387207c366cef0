import { el, svgElement } from "./dom.ts";

/** Path data on a 24×24 grid. */
export const ICONS = {
  Play: "M8 5.5v13l10.5-6.5z",
  Pause: "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z",
  Step: "M6.5 6.5v11l8-5.5zM18 6v12",
  Restart: "M17.5 6.5v11l-8-5.5zM6 6v12",
  Undo: "M8.5 6v7L4.5 9.5zM9 9.5h5.5a4.25 4.25 0 0 1 0 8.5H10h4.5a4.25 4.25 0 0 0 0-8.5",
  Redo: "M15.5 6v7l4-3.5zM15 9.5H9.5a4.25 4.25 0 0 0 0 8.5H14H9.5a4.25 4.25 0 0 1 0-8.5",
  Inspect:
    "M10.5 5a5.5 5.5 0 0 1 0 11a5.5 5.5 0 0 1 0-11a5.5 5.5 0 0 0 0 11a5.5 5.5 0 0 0 0-11M14.5 14.5l5 5",
};

/** An icon from path data on a 24×24 grid. */
export function icon(data: string): SVGElement {
  const svg = svgElement("svg", { viewBox: "0 0 24 24", "aria-hidden": true });
  svg.append(svgElement("path", { d: data }));
  return svg;
}

/** A round button with an icon. */
export function iconButton(
  name: keyof typeof ICONS,
  title: string,
  onclick: (event: MouseEvent) => void,
): HTMLButtonElement {
  return el("button", { ariaLabel: name, title, onclick }, icon(ICONS[name]));
}
