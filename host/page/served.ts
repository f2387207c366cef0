// The script of a served page. It reloads for each new build, and comes back to the same tick.

import type { Stuck } from "../web/page_data.ts";
import { el, pageData } from "./dom/dom.ts";
import { openPage } from "./boot.ts";
import { watchLoops } from "./editing/loop_check.ts";
import { sendRecording } from "./editing/upload.ts";

/** A loop that lasts this long is reported to the server, and then again in each period. */
const STUCK_MS = 3000, REPORT_PERIOD_MS = 250;

const GONE = "The server has stopped, so saving a file no longer reloads this page.";

const BACK = "The server has been started anew. Reload to join it.";

const build = pageData().build!;

const page = openPage({
  history: history.state?.glowworm,
  async explain({ message, stack }) {
    const body = JSON.stringify({ message, stack });
    const answer = await fetch("/explain", { method: "POST", body }).catch(() => {});
    return answer?.ok ? await answer.text() : message;
  },
  onStart(timeline, notify) {
    // Drop the history, so that a reload by the user begins at the address.
    history.replaceState(null, "");
    if (pageData().record) sendRecording(timeline, notify);
  },
});

const banner = el("p", { className: "banner", role: "status" }, GONE);
const events = new EventSource("/events");
events.onerror = () => document.body.append(banner);
addEventListener("beforeunload", () => events.close());
events.onmessage = ({ data }) => {
  const news: { build: string; error?: string } = JSON.parse(data);
  // A later launch has opened a tab of its own, whose recording this one would take over.
  if (news.build.split(" ")[0] !== build.split(" ")[0]) return void banner.replaceChildren(BACK);
  banner.remove();
  if (news.error) return page.showError(news.error);
  if (news.build === build) return;
  history.replaceState({ glowworm: page.history() }, "");
  location.reload();
};

// A slow loop cannot be told from an endless one, so it is ended only when there is a new build.
let askedAt = 0;
watchLoops((busy) => {
  if (busy < STUCK_MS) askedAt = 0;
  if (busy < Math.max(STUCK_MS, askedAt + REPORT_PERIOD_MS)) return;
  const error = new Error("This loop was ended, since its program has been saved anew.");
  const stuck: Stuck = { build, stack: error.stack!, first: askedAt === 0 };
  // Only a request that blocks can be answered while the page is busy.
  const request = new XMLHttpRequest();
  request.open("POST", "/stuck", false);
  try {
    request.send(JSON.stringify(stuck));
  } catch {
    // With no server there will be no new build.
  }
  if (request.responseText === "true") throw error;
  askedAt = busy;
});
