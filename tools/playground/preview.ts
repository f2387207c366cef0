import { el } from "../../host/page/dom/dom.ts";
import { pageHtml, runningInOrder } from "../../host/web/html.ts";
import type { PageData } from "../../host/web/page_data.ts";
import {
  type Boot,
  BUSY_MS,
  type GuestMessage,
  type LogLine,
  type Problem,
  type Progress,
  type Reason,
} from "./parts.ts";

/** How long a sandbox has to send its progress. One in an endless loop can be stopped by then. */
const ANSWER_TIMEOUT_MS = BUSY_MS.asked + 1000;

/** Runs the scripts that the editor sends, in order. */
const BOOT = `<script>addEventListener("message", ({ data: boot, ports: [port] }) => {
  globalThis.glowwormGuest = { boot, port };
  ${runningInOrder("boot.scripts")}
}, { once: true })</script>`;

/** Callbacks for the messages of the running program. */
interface Listener {
  /** The latest program has come into sight. */
  onShown(title: string): void;
  onProblem(problem: Problem): void;
  onHint(hint: Problem): void;
  onNoRun(): void;
  onLog(lines: LogLine[]): void;
}

const problemOf = ({ message, line, isSlow }: Problem): Problem => (
  { message: String(message), line: Number(line), isSlow: isSlow === true }
);

/** One program in a sandbox. With no origin, it can reach neither this page nor its storage. */
class Sandbox {
  readonly element: HTMLIFrameElement = el("iframe", { title: "The running program" });
  readonly #channel = new MessageChannel();
  #answer: ((progress: Progress) => void) | undefined;

  constructor(data: PageData, readonly boot: Boot, hear: (message: GuestMessage) => void) {
    const { element } = this, { port1, port2 } = this.#channel;
    element.setAttribute("sandbox", "allow-scripts allow-downloads allow-modals");
    element.allow = "autoplay *";
    element.srcdoc = pageHtml("Glowworm", data, BOOT);
    const start = (): void => element.contentWindow!.postMessage(boot, "*", [port2]);
    element.addEventListener("load", start, { once: true });
    port1.onmessage = ({ data }) => data.progress ? this.#answer?.(data.progress) : hear(data);
  }

  progress(): Promise<Progress> {
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#channel.port1.postMessage("progress");
      setTimeout(() => resolve(this.boot), ANSWER_TIMEOUT_MS);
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

  /** Runs a page's scripts. With `takesOver`, they get the run of the program in sight. */
  async run(data: PageData, scripts: string[], reason: Reason, takesOver: boolean): Promise<void> {
    const generation = ++this.#generation, { listener } = this;
    this.#starting?.remove();
    const last = takesOver ? this.#shown : undefined;
    const { history, longest } = await last?.progress() ?? { longest: 0 };
    if (generation !== this.#generation) return;
    const boot = { scripts, reason, history, longest };
    const sandbox: Sandbox = new Sandbox(data, boot, ({ shown, problem, hint, noRun, log }) => {
      // What an earlier program has to say is not about the code in the editor.
      if (generation !== this.#generation) return;
      if (shown !== undefined) this.#show(sandbox, String(shown));
      if (problem) listener.onProblem(problemOf(problem));
      if (hint) listener.onHint(problemOf(hint));
      if (noRun) listener.onNoRun();
      if (Array.isArray(log)) listener.onLog(log);
    });
    this.element.prepend((this.#starting = sandbox).element);
  }

  #show(sandbox: Sandbox, title: string): void {
    if (sandbox !== this.#starting) return;
    // A click on the picture gave the keyboard to the program, and not to one frame of it.
    if (document.activeElement === this.#shown?.element) sandbox.element.focus();
    this.#shown?.remove();
    this.#shown = sandbox;
    this.#starting = undefined;
    this.listener.onShown(title);
  }
}
