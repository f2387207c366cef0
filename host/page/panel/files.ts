import { LIMITS } from "../../../errors/limits.ts";
import { stepTowards } from "../../live/player.ts";
import { tabulate } from "../../csv/sampler.ts";
import { hasAddress, linkTo } from "../history/links.ts";
import { download, el, fileName, section } from "../dom/dom.ts";
import { Playback } from "../history/playback.ts";
import { takeOf } from "../history/branch.ts";
import { SLICE, type Timeline } from "../history/timeline.ts";

/** Milliseconds for which a button says that it has done its work. */
const DONE = 2000;

/**
 * Runs the whole take again, out of sight, wherever the page is in it. `watch` gets the run at tick
 * 0, and returns what makes the file at the end.
 */
async function runThrough(
  timeline: Timeline,
  button: HTMLButtonElement,
  watch: (playback: Playback) => () => BlobPart[],
): Promise<Blob> {
  const take = { ...timeline.take, inputs: [...timeline.take.inputs] }, label = button.textContent;
  const playback = new Playback(timeline.program, take, false),
    { run } = playback,
    finish = watch(playback);
  button.disabled = true;
  try {
    while (!stepTowards(run, take.length, SLICE, () => playback.feed())) {
      button.textContent = `${Math.floor(100 * run.tick / take.length)}%`;
      await new Promise((resolve) => setTimeout(resolve));
    }
    return new Blob(finish());
  } catch (error) {
    // A run that fails is worth saving too.
    if (error === run.failure) return new Blob(finish());
    throw error;
  } finally {
    button.textContent = label;
    button.disabled = false;
    run.dispose();
  }
}

function copyButton(timeline: Timeline, field: HTMLInputElement): HTMLButtonElement {
  const button = el("button", { hidden: !hasAddress(), className: "wide" }, "Copy link");
  button.title = "A link to this run, with all its input";
  button.onclick = async () => {
    const { take, position: tick, player: { paused } } = timeline;
    field.value = await linkTo({ take, tick, paused });
    try {
      await navigator.clipboard.writeText(field.value);
      field.hidden = true;
      button.textContent = "Copied";
      setTimeout(() => button.textContent = "Copy link", DONE);
    } catch {
      // The browser keeps its clipboard from a page that is embedded, or not secure.
      field.hidden = false;
      field.select();
    }
  };
  return button;
}

/** The buttons that share the run, save it as a picture, a table or a recording, and load one. */
export function fileButtons(timeline: Timeline, canvas: HTMLCanvasElement): HTMLElement {
  const { toolkit, simulation } = timeline.program;
  const save = (extension: string, blob: Blob): void =>
    download(fileName(simulation.options.title, extension), blob);
  const picture = () => canvas.toBlob((blob) => save("png", blob!));

  const recording = el("button", {}, "Save recording");
  recording.onclick = async () => {
    const blob = timeline.run.tick === timeline.take.length
      ? new Blob([toolkit.textOf(timeline.recorded())])
      : await runThrough(
        timeline,
        recording,
        (playback) => () => [toolkit.textOf(playback.recorded())],
      );
    save("jsonl", blob);
  };

  // The plots keep only an outline, so the table always comes from running again.
  const table = el("button", { hidden: timeline.run.series.latest.size === 0 }, "Save CSV");
  const rowsOf = ({ run }: Playback): () => string[] => {
    const lines: string[] = [], finish = tabulate(run, (line) => lines.push(line));
    return () => {
      const failed = run.failure !== undefined;
      finish();
      // The tick that failed has no row.
      return failed ? lines.slice(0, -1) : lines;
    };
  };
  table.onclick = async () => save("csv", await runThrough(timeline, table, rowsOf));

  const chooser = el("input", { type: "file", accept: ".jsonl", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files!;
    chooser.value = "";
    if (file.size > LIMITS.recording) throw toolkit.tooLarge(file.name);
    const take = takeOf(toolkit.parseTape(await file.text(), file.name));
    timeline.open({ take, tick: 0, paused: false });
  };

  const link = el("input", { type: "text", ariaLabel: "Link", readOnly: true, hidden: true });
  link.className = "wide";
  const buttons = [
    copyButton(timeline, link),
    link,
    recording,
    el("button", { onclick: () => chooser.click() }, "Load recording"),
    el("button", { onclick: picture }, "Save PNG"),
    table,
    chooser,
  ];
  return section("Files", el("div", { className: "files" }, ...buttons));
}
