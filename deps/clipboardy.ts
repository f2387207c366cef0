/** It is imported by this name at run time, so that only a paste into a window fetches it. */
export const CLIPBOARDY = "npm:clipboardy@5.3.2";

/** The part of the package that is used. */
export interface Clipboardy {
  default: { read(): Promise<string> };
}
