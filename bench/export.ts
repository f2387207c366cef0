import { applyPalette, GIFEncoder, quantize } from "../deps/gifenc.ts";
import { bouncing } from "../examples/bounce.ts";
import { fireflies } from "../examples/fireflies.ts";
import { swarm } from "../examples/swarm.ts";
import { CODECS } from "../host/export/video/video.ts";
import { save, type Simulation } from "../mod.ts";
import { bytesFrom, folder, which } from "../tests/support/system.ts";
import { type Film, plainBall, plainFireflies, plainSwarm } from "./peers/films.ts";
import { type Aims, heading, local, race, ratio, verdict } from "./race.ts";

const FPS = 50, SECONDS = 10;

interface Scene {
  simulation: Simulation;
  film(): Film;
  /** A peer that would take minutes does only so many seconds, and its time is scaled up. */
  peerSeconds?: number;
  aims: { gif: Aims; mp4: Aims };
}

const HEAVY = { gif: { floor: 2.5, goal: 5 }, mp4: { floor: 2, goal: 5 } };

const SCENES: Record<string, Scene> = {
  ball: {
    simulation: bouncing,
    film: plainBall,
    aims: { gif: { floor: 49, goal: 100 }, mp4: { floor: 1.9, goal: 3 } },
  },
  fireflies: { simulation: fireflies, film: plainFireflies, peerSeconds: 2, aims: HEAVY },
  swarm: { simulation: swarm, film: plainSwarm, peerSeconds: 0.5, aims: HEAVY },
};

function* frames({ context, step, draw }: Film, seconds: number): Generator<Uint8Array> {
  const { width, height } = context.canvas;
  for (let frame = 0, tick = 0; frame < FPS * seconds; frame++) {
    for (; tick < Math.floor(frame * 60 / FPS); tick++) step();
    context.reset();
    draw();
    yield new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  }
}

async function plainGif(film: Film, seconds: number, path: string): Promise<void> {
  const encoder = GIFEncoder({ auto: true }), { width, height } = film.context.canvas;
  for (const rgba of frames(film, seconds)) {
    const palette = quantize(rgba, 256);
    encoder.writeFrame(applyPalette(rgba, palette), width, height, { palette, delay: 1000 / FPS });
  }
  await Deno.writeFile(path, encoder.bytesView());
  await Deno.writeFile(path, Uint8Array.of(0x3b), { append: true });
}

async function plainMp4(film: Film, seconds: number, path: string): Promise<void> {
  const { width, height } = film.context.canvas;
  const source = `-y -v error -f rawvideo -pix_fmt rgba -s ${width}x${height} -r ${FPS} -i -`;
  const args = [...`${source} -vf scale=out_color_matrix=bt709 ${CODECS.mp4}`.split(" "), path];
  const ffmpeg = new Deno.Command("ffmpeg", { args, stdin: "piped" }).spawn(),
    pipe = ffmpeg.stdin.getWriter();
  for (const rgba of frames(film, seconds)) await pipe.write(rgba);
  await pipe.close();
  await ffmpeg.status;
}

async function checkSame(ours: string, theirs: string, seconds: number): Promise<void> {
  const small = `-t ${seconds} -vf scale=16:16:flags=area -f rawvideo -pix_fmt rgb24 -`.split(" ");
  const [a, b] = await Promise.all(
    [ours, theirs].map((file) => bytesFrom("ffmpeg", ["-i", file, ...small])),
  );
  const worst = a.reduce((most, byte, i) => Math.max(most, Math.abs(byte - b[i])), 0);
  if (a.length === b.length && worst < 24) return;
  throw new Error(`${ours} and ${theirs} show different things, by ${worst} in 255`);
}

async function compare(name: string, extension: "gif" | "mp4"): Promise<void> {
  if (!which("ffmpeg")) {
    return console.log(`export to ${extension}: ffmpeg, which checks it, is not installed`);
  }
  using dir = folder();
  const { simulation, film, peerSeconds = SECONDS, aims } = SCENES[name];
  const ours = dir.file(`ours.${extension}`), theirs = dir.file(`theirs.${extension}`);
  const plain = extension === "gif" ? plainGif : plainMp4, whole = SECONDS / peerSeconds;
  const sides = {
    ours: local(() => save(simulation, ours, { seconds: SECONDS, fps: FPS })),
    theirs: local(() => plain(film(), peerSeconds, theirs)),
  };
  // A run of many seconds is its own warm-up.
  const times = whole === 1
    ? await race(sides, 3)
    : { ours: (await sides.ours.time(1))[0], theirs: whole * (await sides.theirs.time(1))[0] };
  const [size, theirSize] = [Deno.statSync(ours).size, whole * Deno.statSync(theirs).size];
  heading(`10 s of the ${name} to ${extension}`, times.ours, `, ${Math.round(size / 1000)} kB`);
  const peer = extension === "gif" ? "skia-canvas with gifenc" : "skia-canvas piped to ffmpeg";
  ratio(peer, times.theirs, times.ours, aims[extension]);
  if (extension === "gif") {
    verdict(`times smaller than its ${Math.round(theirSize / 1000)} kB`, theirSize / size, "×", {
      floor: name === "ball" ? 3 : undefined,
    });
  }
  await checkSame(ours, theirs, peerSeconds);
}

export const jobs = Object.fromEntries(
  Object.keys(SCENES).flatMap((name) =>
    (["gif", "mp4"] as const).map((kind) => [`export-${name}-${kind}`, () => compare(name, kind)])
  ),
);
