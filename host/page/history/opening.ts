import { pageData } from "../dom/dom.ts";
import { type Branch, branchOf, type Moment } from "./branch.ts";
import { readAddress, settingsHash } from "./links.ts";
import { Playback, type Program } from "./playback.ts";

/** Whether an address names no run, or says only what the page itself writes for a branch. */
async function agreesWith(hash: string, branch: Branch, program: Program): Promise<boolean> {
  const asked = new URLSearchParams(hash.slice(1));
  for (const key of ["tick", "renderer"]) asked.delete(key);
  if (String(asked) === "") return true;
  // Only a run can tell which of a recording's parameters are not the defaults.
  const { run, branch: started } = new Playback(program, { ...branch }, false);
  run.dispose();
  return String(asked) === String(new URLSearchParams((await settingsHash(started)).slice(1)));
}

/** What the page's address opens: the run that it names, or else the page's own recording. */
export async function addressedMoment(
  program: Program,
  paused: boolean,
  notify: (message: string) => void,
): Promise<Moment> {
  const { replay, ticks = Infinity } = pageData(), { hash } = location;
  const moment = await readAddress(hash, program, paused, notify);
  if (!replay) return moment;
  const branch = branchOf(program.toolkit.parseRecording(replay, "the recording"));
  branch.length = Math.min(branch.length, ticks);
  return await agreesWith(hash, branch, program) ? { ...moment, branch } : moment;
}
