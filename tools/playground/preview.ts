import { el } from "../../host/page/dom/dom.ts";
import type { History } from "../../host/page/history/timeline.ts";
import { pageHtml, runningInOrder } from "../../host/web/html.ts";
import type { PageData } from "../../host/web/page_data.ts";
import { type Boot, type GuestMessage, LOOP_LIMIT_SECONDS, type Problem } from "./parts.ts";

/**
 * How long a sandbox has to send its history. One in an endless loop answers by then, since the
 * loop is ended. One that is stuck in another way never does.
 */
const ANSWER_TIMEOUT_MS = 1000 * (LOOP_LIMIT_SECONDS + 1);

/** Runs the scripts that the editor sends, in order. */
const BOOT = `<script>addEventListener("message", ({ data: boot, ports: [port] }) => {
  globalThis.glowwormGuest = { boot, port };
  ${runningInOrder("boot.scripts")}
}, { once: true })</script>`;

/** Callbacks for the messages of the running program. */
interface Listener {
  onTitle(title: string): void;
  onProblem(problem: Problem): void;
  onLog(text: string): void;
}

/** One program in a sandbox. With no origin, it can reach neither this page nor its storage. */
class Sandbox {
  readonly element: HTMLIFrameElement = el("iframe", { title: "The running program" });
  readonly #channel = new MessageChannel();
  #answer: ((history?: History) => void) | undefined;

  constructor(data: PageData, readonly boot: Boot, hear: (message: GuestMessage) => void) {
    const { element } = this, { port1, port2 } = this.#channel;
    element.setAttribute("sandbox", "allow-scripts allow-downloads");
    element.allow = "autoplay *";
    element.srcdoc = pageHtml("Glowworm", data, BOOT);
    const start = (): void => element.contentWindow!.postMessage(boot, "*", [port2]);
    element.addEventListener("load", start, { once: true });
    port1.onmessage = ({ data }) => "history" in data ? this.#answer?.(data.history) : hear(data);
  }

  history(): Promise<History | undefined> {
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#channel.port1.postMessage("history");
      setTimeout(() => resolve(this.boot.history), ANSWER_TIMEOUT_MS);
    });
  }

  remove(): void {
    this.#channel.port1.close();
    this.element.remove();
  }
}

/** The running program. A new one starts behind the old, which stays if the new one cannot. */
export class Preview {
  readonly element: HTMLElement = el("div", { className: "preview" });
  #shown: Sandbox | undefined;
  #starting: Sandbox | undefined;
  #generation = 0;

  constructor(private readonly listener: Listener) {}

  /** Removes the program, so that the next one starts at tick 0. */
  clear(): void {
    this.#generation++;
    for (const sandbox of [this.#shown, this.#starting]) sandbox?.remove();
    this.#shown = this.#starting = undefined;
  }

  /** Runs a page's scripts from the moment that the last program is at. */
  async run(data: PageData, scripts: string[]): Promise<void> {
    const generation = ++this.#generation, { listener } = this;
    this.#starting?.remove();
    const history = await this.#shown?.history();
    if (generation !== this.#generation) return;
    const sandbox: Sandbox = new Sandbox(data, { scripts, history }, ({ shown, problem, log }) => {
      if (shown !== undefined) this.#show(sandbox, String(shown));
      // What an earlier program has to say is not about the code in the editor.
      if (generation !== this.#generation) return;
      if (problem) {
        listener.onProblem({ message: String(problem.message), line: Number(problem.line) });
      }
      if (log !== undefined) listener.onLog(String(log));
    });
    this.element.prepend((this.#starting = sandbox).element);
  }

  #show(sandbox: Sandbox, title: string): void {
    if (sandbox !== this.#starting) return;
    this.#shown?.remove();
    this.#shown = sandbox;
    this.#starting = undefined;
    this.listener.onTitle(title);
  }
}
