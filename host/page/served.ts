// The script of a page that has a server. It reloads the page for each new build, at the same moment.

import type { Stuck } from "../web/page_data.ts";
import { el, pageData } from "./dom/dom.ts";
import { openPage } from "./boot.ts";
import { watchLoops } from "./editing/loop_check.ts";
import { sendRecording } from "./editing/upload.ts";

/** Milliseconds in one loop after which the server hears of it, and between two reports. */
const STUCK = 3000, ASKING = 250;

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
  onStart(timeline, tell) {
    // From here on a reload is the user's, and begins at the address.
    history.replaceState(null, "");
    if (pageData().record) sendRecording(timeline, tell);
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

// A slow loop cannot be told from an endless one. So it goes on until the program is saved anew.
let askedAt = 0;
watchLoops((busy) => {
  if (busy < STUCK) askedAt = 0;
  if (busy < Math.max(STUCK, askedAt + ASKING)) return;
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
