import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Dither } from "../../../host/export/gif/dither.ts";
import { exported, heavy, PERMISSIONS } from "../../support/heavy_export.ts";
import {
  commandTest,
  deno,
  folder,
  launchDeno,
  mod,
  serve,
  testWith,
  textFrom,
  until,
  which,
} from "../../support/system.ts";

commandTest("a heavy GIF moves to a thread, and has the same bytes", async () => {
  using dir = folder();
  dir.write("main.ts", heavy(mod));
  const alone = await exported(dir, "a.gif", 1), shared = await exported(dir, "a.gif", 2);
  assert.deepEqual([alone.threads, shared.threads], [0, 1]);
  assert.ok(
    shared.sent > 0 && shared.behind <= 3,
    `${shared.sent} sent, ${shared.behind} behind`,
  );
  assert.ok(Buffer.from(alone.bytes).equals(shared.bytes));
});

commandTest("frames that are quick to convert start no thread", async () => {
  using dir = folder();
  dir.write("main.ts", heavy(mod, { cost: 1 }));
  assert.equal((await exported(dir, "a.gif", 2)).threads, 0);
});

commandTest("the thread starts when the library is imported by URL", async () => {
  await using server = serve();
  using dir = folder();
  dir.write("main.ts", heavy(`${server.url}/mod.ts`));
  assert.ok((await exported(dir, "a.gif", 2, [...PERMISSIONS, "--allow-import"])).sent > 0);
});

commandTest("Ctrl-C, or a thread that fails, leaves the earlier file whole", async () => {
  const endings = [
    ['if (sent === 2) Deno.kill(Deno.pid, "SIGINT");', 130, /^Interrupted/],
    ["if (sent === 2) super.postMessage({});", 1, /A thread failed/],
  ];
  for (const [atFrame, status, message] of endings) {
    using dir = folder();
    dir.write("main.ts", heavy(mod, { atFrame }));
    dir.write("a.gif", "earlier");
    await using running = launchDeno("run -A main.ts --out a.gif --seconds Infinity".split(" "), {
      cwd: dir.path,
      env: { CORES: "2" },
    });
    await until("it ends", () => running.code !== undefined);
    const { code, err } = await running.done;
    assert.match(err, message);
    assert.deepEqual([code, dir.list(), dir.read("a.gif")], [
      status,
      ["a.gif", "main.ts"],
      "earlier",
    ]);
  }
});

Deno.test("a colour's pattern does not depend on which colours were dithered before it", () => {
  const scattered = (n) => Math.imul(n + 1, 0x9e3779b1) >> 8 & 0xf8f8f8 | 0xff000000;
  const palette = { colours: Array.from({ length: 200 }, (_, n) => scattered(n)), size: 200 };
  const colours = Array.from({ length: 5000 }, (_, n) => scattered(n >> 2) + 0x020202 * (n & 3));
  const shown = (list) => {
    const dither = new Dither(palette);
    return list.map((colour) => [0, 1, 2, 3].map((x) => dither.at(colour, x, 0)));
  };
  assert.deepEqual(shown(colours), shown(colours.toReversed()).toReversed());
});

testWith(
  ["ffmpeg", "ffprobe"],
  "an ffmpeg with libopenh264 and no libx264 makes an MP4",
  async () => {
    using dir = folder();
    // Debian has no such ffmpeg. This one poses as it, with libx264 under the other's name.
    const poser = dir.write(
      "ffmpeg",
      `#!/bin/bash
    case "$*" in
      *-encoders*) ${which("ffmpeg")} "$@" | sed 's/libx264/libopenh264/g' ;;
      *libx264*|*-crf*|*-preset*) echo "Unknown encoder 'libx264'" >&2; exit 1 ;;
      *) exec ${which("ffmpeg")} "\${@/libopenh264/libx264}" ;;
    esac`,
    );
    Deno.chmodSync(poser, 0o755);
    const program = dir.program("", { width: 64, height: 48 }), film = dir.file("a.mp4");
    const { code, err } = await deno(["run", "-A", program, "--out", film, "--ticks", "30"], {
      env: { PATH: `${dir.path}:${Deno.env.get("PATH")}` },
    });
    assert.deepEqual([code, err], [0, ""]);
    const ask = "-v error -show_entries stream=codec_name,nb_frames -of csv=p=0".split(" ");
    assert.equal(await textFrom("ffprobe", [...ask, film]), "h264,30");
  },
);
