// What to do when the Wayland compositor dies, which skia-canvas does not report. One of its threads
// then prints "Broken pipe" without pause, and its loop keeps the process alive.

import { Buffer } from "node:buffer";
import { nextTick } from "node:process";
import { HostError } from "../../errors/mistake.ts";

const LIBRARY = "libwayland-client.so.0";

const SYMBOLS = {
  wl_display_connect: { parameters: ["pointer"], result: "pointer" },
  wl_display_dispatch: { parameters: ["pointer"], result: "i32", nonblocking: true },
  wl_display_get_fd: { parameters: ["pointer"], result: "i32" },
  wl_display_disconnect: { parameters: ["pointer"], result: "void" },
  // These are the C library's, which libwayland brings with it.
  shutdown: { parameters: ["i32", "i32"], result: "i32" },
  open: { parameters: ["buffer", "i32"], result: "i32" },
  dup: { parameters: ["i32"], result: "i32" },
  dup2: { parameters: ["i32", "i32"], result: "i32" },
  write: { parameters: ["i32", "buffer", "usize"], result: "isize" },
} as const;

const BOTH_WAYS = 2, WRITE_ONLY = 1, STDERR = 2;

/**
 * Says that the compositor has died, as the last thing on stderr, and ends the process. It throws
 * first, so that the run is disposed of and its recording is whole.
 */
export function endWithoutCompositor(): never {
  const message = "The window is gone: the Wayland compositor has ended.";
  const { open, dup, dup2, write } = Deno.dlopen(LIBRARY, SYMBOLS).symbols;
  const terminal = dup(STDERR), line = Buffer.from(`\n${message}\n`);
  dup2(open(Buffer.from("/dev/null\0"), WRITE_ONLY), STDERR);
  write(terminal, line, BigInt(line.length));
  nextTick(() => Deno.exit(1));
  throw new HostError(message);
}

/**
 * A second connection to the compositor, which serves only to notice when it closes. It uses
 * libwayland, as the window does, since a Deno socket would need more permissions.
 */
export class CompositorWatch implements AsyncDisposable {
  /** Resolves when the connection ends. */
  readonly lost: Promise<"lost">;
  readonly #library = Deno.dlopen(LIBRARY, SYMBOLS);
  readonly #display = this.#library.symbols.wl_display_connect(null);

  constructor() {
    const display = this.#display;
    const ended = display && this.#library.symbols.wl_display_dispatch(display);
    this.lost = Promise.resolve(ended).then(() => "lost");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { symbols } = this.#library, display = this.#display;
    if (display) {
      symbols.shutdown(symbols.wl_display_get_fd(display), BOTH_WAYS);
      await this.lost;
      symbols.wl_display_disconnect(display);
    }
    this.#library.close();
  }
}
