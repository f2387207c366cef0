// The one module that knows where canvases come from.

import { HostError } from "../errors/mistake.ts";
import type { Graphics, Platform } from "../view/graphics.ts";
import { canvasesOf } from "./canvases.ts";
import { lacksPermission } from "./permissions.ts";

/** In a browser: the services that the page's script provides, through a global. */
export const browser:
  | {
    graphics: Platform;
    packedUrl(source: string | URL): string | undefined;
    show(simulation: unknown, toolkit: object): void;
  }
  | undefined = Reflect.get(globalThis, Symbol.for("glowworm.page"));

let loading: Promise<Platform> | undefined;

/** Loads the platform's canvas, the first time that something is painted. */
export function loadGraphics(): Promise<Platform> {
  if (browser) return Promise.resolve(browser.graphics);
  // A page is bundled without "*/platform/skia.ts", so this import names its own folder.
  return loading ??= import("../platform/skia.ts").then(({ skia }) => skia, (error) => {
    if (!lacksPermission(`${error}`)) throw error;
    throw new HostError(
      "Painting needs permission to load skia-canvas. " +
        "Run with -A, or with --allow-env --allow-read --allow-ffi.",
      { cause: error },
    );
  });
}

/**
 * Loads the canvas synchronously, for a run that must paint in the middle of a step. Undefined if
 * the program may not load skia-canvas, in which case it cannot ask for a picture either.
 */
export function graphicsNow(): Graphics | undefined {
  if (browser) return browser.graphics;
  const { createRequire } = process.getBuiltinModule("node:module");
  try {
    const from = import.meta.url.startsWith("file:") ? import.meta.url : `${process.cwd()}/`;
    return canvasesOf(createRequire(from)("skia-canvas"));
  } catch {
    return undefined;
  }
}
