import { HostError } from "../../errors/mistake.ts";
import { failing } from "../files.ts";
import { Interrupt } from "../interrupt.ts";
import type { TapeFile } from "../recording/file.ts";
import type { Session } from "../session.ts";
import { hasDisplay } from "../window/open.ts";
import { Page } from "./html.ts";
import { cargoOf } from "./pack.ts";
import { Workshop } from "./workshop.ts";

const SCRIPT = "/program.js";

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

/** Tells the page of the present build, and then of each new one. */
function events(workshop: Workshop): Response {
  let send: () => void;
  const stream = new ReadableStream<string>({
    start(controller) {
      send = () =>
        controller.enqueue(
          `data: ${JSON.stringify({ build: workshop.cargo.build, error: workshop.error })}\n\n`,
        );
      send();
      workshop.listeners.add(send);
    },
    cancel: () => void workshop.listeners.delete(send),
  });
  return answer(stream.pipeThrough(new TextEncoderStream()), "text/event-stream");
}

/** The first of the user's lines in a browser's stack. */
function locate({ page }: Workshop, stack: string): string {
  for (const [, line, column] of stack.matchAll(/program\.js:(\d+):(\d+)/g)) {
    // The script has one line before the bundle.
    const place = page.program.locate(Number(line) - 1, Number(column));
    if (place) return place;
  }
  return "";
}

/** Takes pieces of recordings. Only the page that began the latest one may add to it. */
function recorder(file: TapeFile): (query: URLSearchParams, text: string) => Response {
  let current: string | null | undefined;
  return (query, text) => {
    try {
      if (query.get("first") === "true") file.begin(), current = query.get("id");
      if (query.get("id") !== current) throw new HostError("Another tab is being recorded now.");
      file.write(text);
      return answer("");
    } catch (error) {
      return answer((error as Error).message, "text/plain", 409);
    }
  };
}

/** Serves the page on loopback until Ctrl-C. */
export async function serve(session: Session, port = 0): Promise<void> {
  const cargo = { ...cargoOf(session), record: !!session.file };
  using workshop = new Workshop(await Page.build(), session.simulation.options.title, cargo);
  const record = session.file && recorder(session.file), stop = new AbortController();
  const handle = async (request: Request): Promise<Response> => {
    if (!isOwn(request, server.addr.port)) return answer("Forbidden", "text/plain", 403);
    const { pathname, searchParams } = new URL(request.url),
      route = `${request.method} ${pathname}`;
    if (route === "GET /") {
      return answer(workshop.page.html(workshop.title, workshop.cargo, SCRIPT), "text/html");
    }
    if (route === `GET ${SCRIPT}`) return answer(workshop.page.script, "text/javascript");
    if (route === "GET /events") return events(workshop);
    if (route === "POST /locate") return answer(locate(workshop, await request.text()));
    if (route === "POST /record" && record) return record(searchParams, await request.text());
    return answer("Not found", "text/plain", 404);
  };
  using interrupt = new Interrupt();
  const options = { hostname: "127.0.0.1", port, signal: stop.signal, onListen() {} };
  const server = failing(`serve on port ${port}`, () => Deno.serve(options, handle));
  const address = `http://127.0.0.1:${server.addr.port}/`;
  console.log(`${workshop.title} is at ${address} until Ctrl-C.`);
  if (hasDisplay() && Deno.stdout.isTerminal()) {
    // The address has been printed, so a browser that does not open is no loss.
    import("../../deps/open.ts").then(({ open }) => open(address)).catch(() => {});
  }
  await interrupt.heard;
  stop.abort();
  await server.finished;
}
