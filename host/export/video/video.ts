import { dirname, join } from "node:path";
import { pixelRenderer } from "../../../view/render/renderers.ts";
import { skia } from "../../../platform/skia.ts";
import { SAMPLE_RATE } from "../../../sound/web_audio.ts";
import { failing } from "../../files.ts";
import { heardIn, mix } from "../sound/mixer.ts";
import { ffmpegFor, needsOpenH264 } from "./ffmpeg.ts";
import type { Sink, SinkOptions } from "../sink.ts";
import { evenSide, YuvFrame } from "./yuv.ts";

const BT709 = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

const X264 = "-c:v libx264 -preset veryfast -crf 18";

/** ffmpeg's settings for each kind of file. */
export const CODECS = {
  mp4: `${X264} -pix_fmt yuv420p ${BT709} -movflags +faststart -f mp4`,
  webm: `-c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -row-mt 1 -pix_fmt yuv420p ${BT709} -f webm`,
};

/** For an ffmpeg with no libx264, as on Fedora. Its quality is set by a range of quantisers. */
const OPEN_H264 = CODECS.mp4.replace(X264, "-c:v libopenh264 -profile:v high -qmin 18 -qmax 18");

/** ffmpeg's settings for the sound. */
const SOUND_CODECS = {
  mp4: "-c:a aac -b:a 160k -movflags +faststart -f mp4",
  webm: "-c:a libopus -b:a 128k -f webm",
};

/** A video, through ffmpeg. */
export function video(
  format: keyof typeof CODECS,
  { run, staged, path, fps, scale, start }: SinkOptions,
): Sink {
  const painter = pixelRenderer(skia, run.stage, scale, "opaque");
  const { width, height } = painter.frame, stagedPath = staged.add(path);
  const size = `${evenSide(width)}x${evenSide(height)}`;
  const source = `-f rawvideo -pix_fmt yuv420p ${BT709} -s ${size} -r ${fps} -i -`;
  const encoder = (codec: string) =>
    ffmpegFor(path, [...`${source} ${codec}`.split(" "), `file:${stagedPath}`]);
  // ffmpeg is slow to start, so start with the usual codec while another ffmpeg lists the encoders.
  let ffmpeg = encoder(CODECS[format]), frames = 0;
  const chosen = format === "mp4" && needsOpenH264().then(async (needed) => {
    if (!needed) return;
    await ffmpeg.close();
    ffmpeg = encoder(OPEN_H264);
  });
  const yuv = new YuvFrame(width, height);
  return {
    async frame() {
      frames++;
      painter.paint();
      await chosen;
      await ffmpeg.drain();
      await ffmpeg.send(yuv.next(painter.frame.pixels, painter.damage.areas()));
    },
    async finish() {
      await ffmpeg.finish();
      const seconds = frames / fps, cues = heardIn(run.soundtrack.cues, start, seconds);
      if (cues.length === 0) return;
      // Only now is it known that there is any sound. The pictures are copied, not encoded again.
      const silent = join(dirname(stagedPath), "silent");
      failing(`write ${path}`, () => Deno.renameSync(stagedPath, silent));
      const sound = `-f s16le -ar ${SAMPLE_RATE} -ac 2 -i - -c:v copy ${SOUND_CODECS[format]}`;
      ffmpeg = ffmpegFor(path, ["-i", `file:${silent}`, ...sound.split(" "), `file:${stagedPath}`]);
      for (const block of mix(cues, start, seconds)) await ffmpeg.send(block);
      await ffmpeg.finish();
    },
    async close() {
      await Promise.allSettled([chosen]);
      await ffmpeg.close();
    },
  };
}
