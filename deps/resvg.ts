/** It is imported by this name at run time, so that only programs with an SVG image fetch it. */
export const RESVG = "npm:@resvg/resvg-js@2.6.2";

/** The part of the package that is used. Importing its own types would have Deno fetch it. */
export interface ResvgPackage {
  Resvg: new (
    svg: string,
    options: {
      logLevel: "off";
      font: { loadSystemFonts: boolean; defaultFontFamily?: string; defaultFontSize: number };
    },
  ) => { toString(): string };
}
