import { DATA_ID, type PageData } from "../../web/page_data.ts";

type Tags = HTMLElementTagNameMap;

/** Makes an element. A child that is a string stays text. */
export function el<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Makes an SVG element. An attribute that is undefined is left out. */
export function svgElement(tag: string, attributes: Record<string, unknown> = {}): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  return element;
}

/** Sets only the properties that differ, since setting an equal value can repaint the page. */
export function change<Part extends Node>(element: Part, properties: Partial<Part>): void {
  for (const name in properties) {
    if (element[name] !== properties[name]) element[name] = properties[name]!;
  }
}

/** Sets an element's text, if it differs. */
export function setText(element: Node, textContent: string): void {
  change(element, { textContent });
}

/** A titled part of the panel. */
export function section(title: string, ...children: Node[]): HTMLElement {
  return el("section", {}, el("h2", {}, title), ...children);
}

/** A name for a file, in the words of a title. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["glowworm"];
  return `${words.join("-")}.${extension}`;
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let parsed: PageData | undefined;

export function pageData(): PageData {
  return parsed ??= JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '{"assets":[]}');
}

/** Calls `use`, and gives undefined if it throws. A browser may refuse its storage, or have no room. */
export function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Gives an element the focus, with no scrolling and no ring. */
export function focusQuietly(element: HTMLElement): void {
  element.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
}
