// The script of a served page. It reloads for each new build, and comes back to the same tick.

import type { Stuck } from "../web/page_data.ts";
import { el, pageData } from "./dom/dom.ts";
import { openPage } from "./boot.ts";
import { HintList } from "./editing/hint_list.ts";
import { watchLoops } from "./editing/loop_check.ts";
import { sendRecording } from "./editing/upload.ts";

/** A page that is busy for this long is reported to the server, and then again in each period. */
const STUCK_MS = 3000, REPORT_PERIOD_MS = 250;

const RECONNECT_MS = 500;

const GONE = "The server has stopped, so saving a file no longer reloads this page.";

const BACK = "The server has been started anew. Reload to join it.";

const build = pageData().build!;

/** The text of an error or a hint, under the line of the program that it is about. */
async function explain({ message, stack }: Error): Promise<string> {
  const body = JSON.stringify({ message, stack });
  const answer = await fetch("/explain", { method: "POST", body }).catch(() => {});
  return answer?.ok ? await answer.text() : message;
}

const hints = new HintList();

const page = openPage({
  history: history.state?.glowworm,
  explain,
  async onHint(hint) {
    hints.add(await explain(hint));
    (document.querySelector(".notices") ?? document.body).append(hints.element);
  },
  onStart(timeline, notify) {
    // Drop the history, so that a reload by the user begins at the address.
    history.replaceState(null, "");
    if (pageData().record) sendRecording(timeline, notify);
  },
});

const banner = el("p", { className: "banner", role: "status" }, GONE);

function hear(news: { build: string; error?: string }): void {
  // A later launch has opened a tab of its own, whose recording this one would take over.
  if (news.build.split(" ")[0] !== build.split(" ")[0]) return void banner.replaceChildren(BACK);
  banner.remove();
  if (news.error) return page.showError(news.error);
  if (news.build === build) return;
  history.replaceState({ glowworm: page.history() }, "");
  location.reload();
}

function listen(): void {
  const socket = new WebSocket(`ws://${location.host}/events`);
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = () => {
    // Firefox closes the socket as a reload begins, so the banner waits for a moment.
    setTimeout(() => {
      document.body.append(banner);
      listen();
    }, RECONNECT_MS);
  };
}
listen();

// A busy program is ended only when there is a new build to take its place.
let askedAt = 0;
watchLoops((busy) => {
  if (busy < STUCK_MS) askedAt = 0;
  if (busy < Math.max(STUCK_MS, askedAt + REPORT_PERIOD_MS)) return;
  const stuck: Stuck = { build, stack: new Error().stack!, first: askedAt === 0 };
  askedAt = busy;
  // Only a request that blocks can be answered while the page is busy.
  const request = new XMLHttpRequest();
  request.open("POST", "/stuck", false);
  try {
    request.send(JSON.stringify(stuck));
  } catch {
    // With no server there will be no new build.
  }
  if (request.responseText === "true") return "This was stopped, since the program was saved anew.";
});
