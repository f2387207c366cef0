import { LIMITS } from "../../../errors/limits.ts";
import { stepTowards } from "../../live/player.ts";
import { tabulate } from "../../csv/sampler.ts";
import { hasAddress, linkTo } from "../history/links.ts";
import { download, el, fileName, section } from "../dom/dom.ts";
import { Playback } from "../history/playback.ts";
import type { Screen } from "../screen/screen.ts";
import { branchOf } from "../history/branch.ts";
import { REBUILD_BUDGET_MS, type Timeline } from "../history/timeline.ts";

/** How long the button says "Copied". */
const COPIED_MS = 2000;

/**
 * Runs the whole branch again without drawing. `watch` gets the playback at tick 0, and returns a
 * function that makes the file at the end.
 */
async function rerun(
  timeline: Timeline,
  button: HTMLButtonElement,
  watch: (playback: Playback) => () => BlobPart[],
): Promise<Blob> {
  const branch = { ...timeline.branch, inputs: [...timeline.branch.inputs] };
  const label = button.textContent;
  const playback = new Playback(timeline.program, branch, false);
  const { run } = playback, finish = watch(playback);
  button.disabled = true;
  try {
    while (!stepTowards(run, branch.length, REBUILD_BUDGET_MS)) {
      button.textContent = `${Math.floor(100 * run.tick / branch.length)}%`;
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

/**
 * Says whether it could: a browser keeps its clipboard from a page that is embedded, or not secure.
 * Safari allows a write only during a click, so it is handed the promise of the text.
 */
async function copy(text: Promise<string>): Promise<boolean> {
  const type = "text/plain", blob = text.then((words) => new Blob([words], { type }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    return true;
  } catch {
    return false;
  }
}

function copyButton(timeline: Timeline, field: HTMLInputElement): HTMLButtonElement {
  const button = el("button", { hidden: !hasAddress(), className: "wide" }, "Copy link");
  button.title = "A link to this run, with all its input";
  button.onclick = async () => {
    const { branch, position: tick, player: { paused } } = timeline;
    const link = linkTo({ branch, tick, paused });
    const copying = copy(link);
    field.value = await link;
    field.hidden = await copying;
    if (field.hidden) {
      button.textContent = "Copied";
      setTimeout(() => button.textContent = "Copy link", COPIED_MS);
    } else field.select();
  };
  return button;
}

/** The buttons that share the run, save it as a picture, a table or a recording, and load one. */
export function fileButtons(timeline: Timeline, screen: Screen): HTMLElement {
  const { toolkit, simulation } = timeline.program;
  const save = (extension: string, blob: Blob): void =>
    download(fileName(simulation.options.title, extension), blob);
  const picture = () => screen.picture.toBlob((blob) => save("png", blob!));

  const saveRecording = el("button", {}, "Save recording");
  saveRecording.onclick = async () => {
    const blob = timeline.run.tick === timeline.branch.length
      ? new Blob([toolkit.recordingText(timeline.recorded())])
      : await rerun(
        timeline,
        saveRecording,
        (playback) => () => [toolkit.recordingText(playback.recorded())],
      );
    save("jsonl", blob);
  };

  // The plots keep only a thinned series, so the table always comes from running again.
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
  table.onclick = async () => save("csv", await rerun(timeline, table, rowsOf));

  // With `accept: ".jsonl"`, iOS would grey out every file, since it does not know that type.
  const chooser = el("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files!;
    chooser.value = "";
    if (file.size > LIMITS.recording) throw toolkit.tooLarge(file.name);
    const branch = branchOf(toolkit.parseRecording(await file.text(), file.name));
    timeline.open({ branch, tick: 0, paused: false });
  };

  const link = el("input", { type: "text", ariaLabel: "Link", readOnly: true, hidden: true });
  link.className = "wide";
  const buttons = [
    copyButton(timeline, link),
    link,
    saveRecording,
    el("button", { onclick: () => chooser.click() }, "Load recording"),
    el("button", { onclick: picture }, "Save PNG"),
    table,
    chooser,
  ];
  return section("Files", el("div", { className: "files" }, ...buttons));
}
