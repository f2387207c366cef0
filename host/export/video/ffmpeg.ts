// Running ffmpeg.

import { HostError } from "../../../errors/mistake.ts";

function startFfmpeg(args: string[], stdout: "null" | "piped" = "null"): Deno.ChildProcess {
  try {
    return new Deno.Command("ffmpeg", { args, stdin: "piped", stdout, stderr: "piped" })
      .spawn();
  } catch (error) {
    throw new HostError(
      error instanceof Deno.errors.NotFound
        ? "Video needs ffmpeg on the PATH: apt install ffmpeg, brew install ffmpeg or winget install ffmpeg. A .gif needs nothing."
        : `Cannot start ffmpeg: ${(error as Error).message}`,
    );
  }
}

/** Whether ffmpeg has libopenh264 and no libx264. With neither, its own error says so later. */
export async function needsOpenH264(): Promise<boolean> {
  const ffmpeg = startFfmpeg(["-v", "error", "-encoders"], "piped");
  await ffmpeg.stdin.close();
  const encoders = new TextDecoder().decode((await ffmpeg.output()).stdout);
  return !encoders.includes(" libx264 ") && encoders.includes(" libopenh264 ");
}

/** An ffmpeg that is fed through a pipe. */
interface Ffmpeg {
  /** Waits until it has read what was last sent. Until then, those bytes must not change. */
  drain(): Promise<void>;
  /** Drains, so that a slow ffmpeg holds the run back, and then begins to send more. */
  send(bytes: Uint8Array): Promise<void>;
  /** Waits for it to complete its file, and throws if it has failed. */
  finish(): Promise<void>;
  /** Ends it, whether it has finished or not. */
  close(): Promise<void>;
}

/** Starts ffmpeg. `path` is for messages. */
export function ffmpegFor(path: string, args: string[]): Ffmpeg {
  const ffmpeg = startFfmpeg(["-v", "error", ...args]);
  const pipe = ffmpeg.stdin.getWriter(), stderr = new Response(ffmpeg.stderr).text();
  let ended = false, sending = Promise.resolve();
  const status = ffmpeg.status.finally(() => ended = true);
  const check = async (): Promise<void> => {
    const { success, code } = await status, said = (await stderr).trim().split("\n")[0];
    // ffmpeg can report a full disk and still end with status 0.
    if (!success || said) {
      throw new HostError(`Cannot write ${path}: ffmpeg failed (${said || `status ${code}`}).`);
    }
  };
  return {
    drain: () => sending,
    async send(bytes) {
      await sending;
      if (ended) await check();
      sending = pipe.write(bytes).catch(() => {});
    },
    async finish() {
      await sending;
      await pipe.close().catch(() => {});
      await check();
    },
    async close() {
      if (!ended) ffmpeg.kill("SIGKILL");
      await Promise.allSettled([pipe.abort(), status, stderr]);
    },
  };
}
