// The text of an SVG file.

import { escape } from "../../../deps/html_escaper.ts";

/** An attribute that is false or undefined is left out. */
export type Attributes = Record<string, string | number | false | undefined>;

/** A thousandth of a pixel is far finer than any print. */
export const short = (value: number): string => String(Math.round(value * 1000) / 1000);

/** Text as XML holds it. That has no way to write most control characters, so they are dropped. */
export function escaped(value: string): string {
  return escape(
    value.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, (found) => found === "\t" ? " " : ""),
  );
}

export function element(name: string, attributes: Attributes, inside?: string): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined || value === false
      ? ""
      : ` ${key}="${typeof value === "number" ? short(value) : escaped(value)}"`
  ).join("");
  return inside === undefined ? `<${name}${written}/>` : `<${name}${written}>${inside}</${name}>`;
}

/** Gathers the elements of a file, and what they refer to. */
export class SvgDocument {
  readonly #body: string[] = [];
  /** The start tags of the groups that are open. */
  #open: readonly string[] = [];
  /** The id of each thing in `<defs>`, by its text. */
  readonly #ids = new Map<string, string>();

  constructor(private readonly width: number, private readonly height: number) {}

  /** Puts an element in `<defs>`, unless it is there already, and returns its id. */
  define(written: string): string {
    if (!this.#ids.has(written)) this.#ids.set(written, `d${this.#ids.size}`);
    return this.#ids.get(written)!;
  }

  /** Puts the next elements inside groups with these start tags, outermost first. */
  enterGroups(wanted: readonly string[]): void {
    const open = this.#open;
    if (wanted.length === open.length && wanted.every((tag, n) => tag === open[n])) return;
    this.#body.push("</g>".repeat(open.length) + wanted.join(""));
    this.#open = [...wanted];
  }

  add(written: string): void {
    this.#body.push(written);
  }

  /** The whole file. */
  finish(): string {
    this.enterGroups([]);
    const { width, height } = this;
    const defs = [...this.#ids].map(([written, id]) => written.replace(/^<\w+/, `$& id="${id}"`));
    const inside = ["", element("defs", {}, defs.join("\n")), ...this.#body, ""].join("\n");
    return element("svg", {
      xmlns: "http://www.w3.org/2000/svg",
      "xmlns:xlink": "http://www.w3.org/1999/xlink",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      style: "isolation:isolate",
    }, inside) + "\n";
  }
}
