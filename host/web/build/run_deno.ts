/** How to run Deno. */
export interface DenoOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Whether to collect stdout. */
  piped?: boolean;
  /** Aborting kills the process, and rejects. */
  signal?: AbortSignal;
}

/** Runs Deno itself. Gives its stdout, and its stderr as `errorText` if it failed. */
export async function runDeno(
  args: string[],
  { cwd, env, piped, signal }: DenoOptions = {},
): Promise<{ output: string; errorText?: string }> {
  signal?.throwIfAborted();
  const child = new Deno.Command(Deno.execPath(), {
    args,
    cwd,
    env: { NO_COLOR: "1", RUST_BACKTRACE: "0", ...env },
    stdin: "null",
    stdout: piped ? "piped" : "null",
    stderr: "piped",
  }).spawn();
  // A program that is stuck in a loop would never get to a listener for a gentler signal.
  const kill = (): void => child.kill("SIGKILL");
  signal?.addEventListener("abort", kill);
  const ended = await child.output();
  signal?.removeEventListener("abort", kill);
  signal?.throwIfAborted();
  const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).trim();
  return {
    output: piped ? text(ended.stdout) : "",
    errorText: ended.success ? undefined : text(ended.stderr),
  };
}
