import gifenc from "npm:gifenc@1.0.3";

// The package has no types of its own.
interface Encoder {
  writeHeader(): void;
  writeFrame(indexes: Uint8Array, width: number, height: number, options: object): void;
  bytesView(): Uint8Array;
  reset(): void;
}

export const GIFEncoder: (options: { auto: boolean }) => Encoder = gifenc.GIFEncoder;
export const quantize: (rgba: Uint8Array, colours: number) => number[][] = gifenc.quantize;
export const applyPalette: (rgba: Uint8Array, palette: number[][]) => Uint8Array =
  gifenc.applyPalette;
