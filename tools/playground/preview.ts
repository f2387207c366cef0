import { el } from "../../host/page/dom/dom.ts";
import type { History } from "../../host/page/history/timeline.ts";
import { pageHtml, runningInOrder } from "../../host/web/html.ts";
import type { PageData } from "../../host/web/page_data.ts";
import { type Boot, ENDLESS, type News, type Problem } from "./parts.ts";

/**
 * Milliseconds that a frame has to say where it stands. One in a slow tick or an endless loop answers
 * by then. One that is stuck in some other way never does.
 */
const PATIENCE = 1000 * (ENDLESS + 1);

/** Runs the scripts that the editor sends, in order. */
const BOOT = `<script>addEventListener("message", ({ data: boot, ports: [port] }) => {
  globalThis.glowwormGuest = { boot, port };
  ${runningInOrder("boot.scripts")}
}, { once: true })</script>`;

/** What hears from the running program. */
interface Listener {
  onTitle(title: string): void;
  onProblem(problem: Problem): void;
  onLog(text: string): void;
}

/** One program in a sandbox. With no origin, it can reach neither this page nor its storage. */
class Frame {
  readonly element: HTMLIFrameElement = el("iframe", { title: "The running program" });
  readonly #channel = new MessageChannel();
  #answer: ((history?: History) => void) | undefined;

  constructor(data: PageData, readonly boot: Boot, hear: (news: News) => void) {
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
      setTimeout(() => resolve(this.boot.history), PATIENCE);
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
  #shown: Frame | undefined;
  #starting: Frame | undefined;
  #turn = 0;

  constructor(private readonly listener: Listener) {}

  /** Takes the program away, and its moment with it. */
  clear(): void {
    this.#turn++;
    for (const frame of [this.#shown, this.#starting]) frame?.remove();
    this.#shown = this.#starting = undefined;
  }

  /** Runs a page's scripts from the moment that the last program is at. */
  async run(data: PageData, scripts: string[]): Promise<void> {
    const turn = ++this.#turn, { listener } = this;
    this.#starting?.remove();
    const history = await this.#shown?.history();
    if (turn !== this.#turn) return;
    const frame: Frame = new Frame(data, { scripts, history }, ({ shown, problem, log }) => {
      if (shown !== undefined) this.#show(frame, String(shown));
      // What an earlier program has to say is not about the code in the editor.
      if (turn !== this.#turn) return;
      if (problem) {
        listener.onProblem({ message: String(problem.message), line: Number(problem.line) });
      }
      if (log !== undefined) listener.onLog(String(log));
    });
    this.element.prepend((this.#starting = frame).element);
  }

  #show(frame: Frame, title: string): void {
    if (frame !== this.#starting) return;
    this.#shown?.remove();
    this.#shown = frame;
    this.#starting = undefined;
    this.listener.onTitle(title);
  }
}
