import { Buffer } from "node:buffer";
import { assetsRead, isSvg } from "../../../platform/read_source.ts";
import { recordingText } from "../../recording/format.ts";
import type { Session } from "../../session.ts";
import { assetName, type PackedAsset, type PageData } from "../page_data.ts";

/** The assets that this process has loaded, and the local files that it has asked for. */
export function packAssets(): { assets: PackedAsset[]; files: string[] } {
  const read = assetsRead.filter(({ source, bytes }) =>
    bytes && !String(source).startsWith("data:")
  );
  const assets = read.map(({ source, bytes }) => {
    const data = Buffer.from(bytes!);
    // A browser tells every kind of image, font and sound by its bytes, but for SVG.
    const type = isSvg(data) ? "image/svg+xml" : "image/png";
    return { name: assetName(source), url: `data:${type};base64,${data.toString("base64")}` };
  });
  return { assets, files: assetsRead.flatMap(({ file }) => file ?? []) };
}

/** What a page needs in order to begin as the command line says. */
export function pageDataOf(
  { settings: { seed, params, bare }, recording, limit, endsWithRecording }: Session,
): PageData {
  return {
    assets: packAssets().assets,
    seed,
    params,
    bare,
    ticks: endsWithRecording ? undefined : limit,
    replay: recording && recordingText(recording),
  };
}
