import type { Timeline } from "../history/timeline.ts";

/** How often the new entries of the recording are sent. */
const PERIOD_MS = 250;

/** A request can outlive its page only if it is small. */
const MAX_KEEPALIVE_LENGTH = 30_000;

/** Sends the run to the server's recording as it goes. A restart or a branch begins a new one. */
export function sendRecording(timeline: Timeline, onError: (message: string) => void): void {
  const { toolkit } = timeline.program;
  let version = -1, sentUpTo = -1, id = "", queue = Promise.resolve();
  const send = (): void => {
    const { header, entries } = timeline.recorded(), first = version !== timeline.version;
    if (first) {
      version = timeline.version;
      sentUpTo = -1;
      id = String(Math.random());
    }
    const fresh = entries.filter(({ tick }) => tick > sentUpTo);
    if (fresh.length === 0) return;
    sentUpTo = fresh.at(-1)!.tick;
    const body = (first ? toolkit.jsonLine(header) : "") + fresh.map(toolkit.jsonLine).join("");
    const url = `/record?id=${id}&first=${first}`, keepalive = body.length < MAX_KEEPALIVE_LENGTH;
    queue = queue.then(async () => {
      const answer = await fetch(url, { method: "POST", body, keepalive });
      if (!answer.ok) onError(await answer.text());
    }).catch(() => onError("The server has gone, so the rest of this run is not being recorded."));
  };
  setInterval(send, PERIOD_MS);
  addEventListener("pagehide", send);
  timeline.beforeLeaving = send;
}
