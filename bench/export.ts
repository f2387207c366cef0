import { applyPalette, GIFEncoder, quantize } from "../deps/gifenc.ts";
import { Canvas } from "../deps/skia_canvas.ts";
import { bouncing } from "../examples/bounce.ts";
import { CODECS } from "../host/export/video.ts";
import { bounce, save } from "../mod.ts";
import { bytesFrom, folder, which } from "../tests/support/system.ts";
import { heading, local, race, ratio, verdict } from "./race.ts";

const SIZE = 450, FPS = 50, SECONDS = 10;

/** The frames of the bouncing ball, by a plain skia-canvas loop. */
function* frames(): Generator<Uint8Array> {
  const c = new Canvas(SIZE, SIZE, { gpu: false }).getContext("2d");
  const ball = { x: 65, y: 0, vx: 300, vy: 300, radius: 10 },
    inside = { x: 0, y: 0, width: SIZE, height: SIZE };
  for (let frame = 0, tick = 0; frame < FPS * SECONDS; frame++) {
    for (; tick < Math.floor(frame * 60 / FPS); tick++) bounce(ball, 1 / 60, { inside });
    c.reset();
    c.fillStyle = "pink";
    c.fillRect(0, 0, SIZE, SIZE);
    c.fillStyle = "blue";
    c.arc(SIZE / 2 + ball.x, SIZE / 2 - ball.y, ball.radius, 0, 2 * Math.PI);
    c.fill();
    yield new Uint8Array(c.getImageData(0, 0, SIZE, SIZE).data.buffer);
  }
}

function plainGif(path: string): void {
  const encoder = GIFEncoder({ auto: true });
  for (const rgba of frames()) {
    const palette = quantize(rgba, 256);
    encoder.writeFrame(applyPalette(rgba, palette), SIZE, SIZE, { palette, delay: 1000 / FPS });
  }
  Deno.writeFileSync(path, new Uint8Array([...encoder.bytesView(), 0x3b]));
}

async function plainMp4(path: string): Promise<void> {
  const source = `-y -v error -f rawvideo -pix_fmt rgba -s ${SIZE}x${SIZE} -r ${FPS} -i -`;
  const args = [...`${source} -vf scale=out_color_matrix=bt709 ${CODECS.mp4}`.split(" "), path];
  const ffmpeg = new Deno.Command("ffmpeg", { args, stdin: "piped" }).spawn(),
    pipe = ffmpeg.stdin.getWriter();
  for (const rgba of frames()) await pipe.write(rgba);
  await pipe.close();
  await ffmpeg.status;
}

async function checkSame(ours: string, theirs: string): Promise<void> {
  const small = "-vf scale=45:45:flags=area -f rawvideo -pix_fmt rgb24 -".split(" ");
  const [a, b] = await Promise.all(
    [ours, theirs].map((file) => bytesFrom("ffmpeg", ["-i", file, ...small])),
  );
  if (a.length === b.length && a.every((byte: number, i: number) => Math.abs(byte - b[i]) < 24)) {
    return;
  }
  throw new Error(`${ours} and ${theirs} show different things`);
}

async function compare(extension: string, plain: (path: string) => unknown): Promise<void> {
  if (!which("ffmpeg")) {
    return console.log(`export to ${extension}: ffmpeg, which checks it, is not installed`);
  }
  using dir = folder();
  const ours = dir.file(`ours.${extension}`), theirs = dir.file(`theirs.${extension}`);
  const times = await race({
    ours: local(() => save(bouncing, ours, { seconds: SECONDS, fps: FPS })),
    theirs: local(() => plain(theirs)),
  }, 3);
  await checkSame(ours, theirs);
  const [size, theirSize] = [ours, theirs].map((path) => Deno.statSync(path).size / 1000);
  heading(`10 s of the ball to ${extension}`, times.ours, `, ${Math.round(size)} kB`);
  if (extension === "mp4") {
    return ratio("skia-canvas piped to ffmpeg", times.theirs, times.ours, { floor: 1, goal: 2 });
  }
  ratio("skia-canvas with gifenc", times.theirs, times.ours, { floor: 5, goal: 15 });
  verdict(`times smaller than its ${Math.round(theirSize)} kB`, theirSize / size, "×", {
    floor: 3,
  });
}

export const jobs = {
  "export-gif": () => compare("gif", plainGif),
  "export-mp4": () => compare("mp4", plainMp4),
};
