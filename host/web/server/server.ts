import { runInNewContext } from "node:vm";
import { crc32 } from "node:zlib";
import { HostError, isPlain } from "../../../errors/mistake.ts";
import { failing } from "../../files.ts";
import { Interrupt } from "../../cli/interrupt.ts";
import type { RecordingFile } from "../../recording/file.ts";
import type { Session } from "../../session.ts";
import { hasDisplay } from "../../window/open.ts";
import { AS_MAIN, minifiedScript, pageScript, TOOLKIT_PATH } from "../build/scripts.ts";
import { moduleUrl } from "../build/bundle.ts";
import { pageHtml } from "../html.ts";
import { pageDataOf } from "../build/assets.ts";
import { Rebuilder } from "./rebuilder.ts";
import type { Stuck } from "../page_data.ts";

/** How long `setup` may run in the server, where nothing else could end it. */
const SETUP_MS = 1500;

const SCRIPTS = `<script type="module" src="/page.js"></script>
<script type="module" src="/program.js"></script>`;

function answer(body: BodyInit, type = "text/plain", status = 200): Response {
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    // Another site could otherwise run the program's script, which needs no Origin to load.
    "cross-origin-resource-policy": "same-origin",
    "x-frame-options": "DENY",
  };
  return new Response(body, { status, headers });
}

/** Whether a request is from the page itself, and not from a site that has found the port. */
function isOwn({ headers }: Request, port: number): boolean {
  const host = headers.get("host"), origin = headers.get("origin");
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return hosts.includes(host!) && (origin === null || origin === `http://${host}`);
}

/**
 * Tells the page of the present build, and then of each new one. An event stream would hold one of
 * the six connections that a browser has for all its tabs of a server. A WebSocket does not.
 */
function events(rebuilder: Rebuilder, request: Request, stop: AbortSignal): Response {
  const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
  const send = (): void =>
    socket.send(JSON.stringify({ build: rebuilder.data.build, error: rebuilder.error }));
  socket.onopen = () => {
    send();
    rebuilder.listeners.add(send);
  };
  socket.onclose = () => rebuilder.listeners.delete(send);
  stop.addEventListener("abort", () => socket.close());
  return response;
}

/** The first of the user's lines in a browser's stack. */
function locate({ program }: Rebuilder, stack: string): string | undefined {
  for (const [, line, column] of stack.matchAll(/program\.js:(\d+):(\d+)/g)) {
    // The script has one line before the bundle.
    const place = program.locate(Number(line) - 1, Number(column) - 1);
    if (place) return place;
  }
}

/** An error on the page as its author should see it: their line first, and their own names. */
function explain(rebuilder: Rebuilder, { message, stack }: Error): string {
  const place = locate(rebuilder, String(stack));
  return `${place ? `${place}\n\n` : ""}${rebuilder.program.withOwnNames(String(message))}`;
}

/** Reports a page that has long been busy, and answers whether there is a newer build. */
function answerStuck(rebuilder: Rebuilder, { build, stack, first }: Stuck): Response {
  const place = first && locate(rebuilder, String(stack));
  if (place) {
    console.error(`The page is still busy at ${place}\nIf that never ends, save a change.`);
  }
  return answer(String(build !== rebuilder.data.build));
}

/** Takes pieces of recordings. Only the page that began the latest one may add to it. */
function recorder(file: RecordingFile): (query: URLSearchParams, text: string) => Response {
  let current: string | null | undefined;
  return (query, text) => {
    try {
      if (query.get("first") === "true") {
        file.begin();
        current = query.get("id");
      }
      if (query.get("id") !== current) throw new HostError("Another tab is being recorded now.");
      file.write(text);
      return answer("");
    } catch (error) {
      return answer((error as Error).message, "text/plain", 409);
    }
  };
}

/** A browser keeps saved values by port, so a program has the same one each time, if that is free. */
function defaultPort(): number {
  const port = 20_000 + crc32(Deno.mainModule) % 10_000;
  try {
    Deno.listen({ hostname: "127.0.0.1", port }).close();
    return port;
  } catch {
    return 0;
  }
}

/**
 * Refuses a command line that does not fit the program. Every other fault is left to the page, which
 * reloads when it is mended. So is a `setup` that takes long: the page can tell its line.
 */
function checkSettings(session: Session): void {
  try {
    const begin = (): unknown => session.begin({ drawn: false });
    runInNewContext("begin()", { begin }, { timeout: SETUP_MS });
  } catch (error) {
    if (isPlain(error)) throw error;
  }
}

/** Serves the page on loopback until Ctrl-C. */
export async function serve(session: Session, wantedPort?: number): Promise<void> {
  if (!session.run) checkSettings(session);
  const data = { ...pageDataOf(session), record: !!session.file };
  const [page, toolkit] = await Promise.all([
    pageScript("served"),
    minifiedScript(moduleUrl("mod")),
  ]);
  using rebuilder = await Rebuilder.start(session.simulation.options.title, data);
  const record = session.file && recorder(session.file), stop = new AbortController();
  const handle = async (request: Request): Promise<Response> => {
    if (!isOwn(request, server.addr.port)) return answer("Forbidden", "text/plain", 403);
    const { pathname, searchParams } = new URL(request.url);
    const route = `${request.method} ${pathname}`;
    if (route === "GET /") {
      return answer(pageHtml(rebuilder.title, rebuilder.data, SCRIPTS), "text/html");
    }
    if (route === "GET /page.js") return answer(page.code, "text/javascript");
    if (route === `GET ${TOOLKIT_PATH}`) return answer(toolkit.code, "text/javascript");
    if (route === "GET /program.js") {
      return answer(`${AS_MAIN}\n${rebuilder.program.code}`, "text/javascript");
    }
    if (route === "GET /events" && request.headers.has("sec-websocket-key")) {
      return events(rebuilder, request, stop.signal);
    }
    if (route === "POST /explain") return answer(explain(rebuilder, await request.json()));
    if (route === "POST /stuck") return answerStuck(rebuilder, await request.json());
    if (route === "POST /record" && record) return record(searchParams, await request.text());
    return answer("Not found", "text/plain", 404);
  };
  using interrupt = new Interrupt();
  const port = wantedPort ?? defaultPort();
  const options = { hostname: "127.0.0.1", port, signal: stop.signal, onListen() {} };
  const server = failing(`serve on port ${port}`, () => Deno.serve(options, handle));
  const address = `http://127.0.0.1:${server.addr.port}/`;
  console.log(`${rebuilder.title} is at ${address} until Ctrl-C.`);
  if (hasDisplay() && Deno.stdout.isTerminal()) {
    // The address has been printed, so a browser that does not open is no loss.
    import("../../../deps/open.ts").then(({ open }) => open(address)).catch(() => {});
  }
  await interrupt.heard;
  stop.abort();
  await server.finished;
}
