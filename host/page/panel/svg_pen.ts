import type { Point } from "../../../math/geometry.ts";
import type { ChartPen } from "../../../view/chart/draw.ts";
import type { Style, TextStyle } from "../../../view/draw/style.ts";
import { svgElement } from "../dom/dom.ts";

type Attributes = Record<string, unknown>;

const ANCHORS = { left: "start", center: "middle", right: "end" };

const listOf = (points: readonly Point[]): string =>
  points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/**
 * A pen that makes SVG elements, so that a chart on the page is sharp, takes its colours from the
 * page, and has real text. It knows the styles that charts use.
 */
export class SvgPen implements ChartPen {
  readonly elements: SVGElement[] = [];

  circle(cx: number, cy: number, r: number, style: Style): void {
    this.#filled("circle", { cx, cy, r }, style);
  }

  rect(x: number, y: number, width: number, height: number, style: Style): void {
    this.#filled("rect", { x: x - width / 2, y: y - height / 2, width, height }, style);
  }

  polygon(points: readonly Point[], style: Style): void {
    this.#filled("polygon", { points: listOf(points) }, style);
  }

  polyline(points: readonly Point[], { stroke = "currentColor", lineWidth, opacity }: Style): void {
    const look = { fill: "none", stroke, "stroke-width": lineWidth, opacity };
    this.elements.push(svgElement("polyline", { points: listOf(points), ...look }));
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    const { size, align = "center", angle = 0 } = style;
    const transform = `rotate(${angle * 180 / Math.PI} ${x} ${y})`;
    const look = { "font-size": size, "text-anchor": ANCHORS[align], transform };
    this.#filled("text", { x, y, "dominant-baseline": "central", ...look }, style).append(text);
  }

  #filled(tag: string, attributes: Attributes, { fill = "currentColor", opacity }: Style) {
    const element = svgElement(tag, { ...attributes, fill, stroke: "none", opacity });
    this.elements.push(element);
    return element;
  }
}
