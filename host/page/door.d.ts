import type { Simulation } from "../../simulation.ts";
import type { Graphics } from "../../view/canvas.ts";

/** Fills the document with a simulation and its controls. */
export function showPage(simulation: Simulation): void;

/** Painting with the browser's canvas. */
export const graphics: Graphics;
