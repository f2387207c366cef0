// A page has two scripts: the program with the toolkit, and the page's own code, which needs the
// DOM's types and so must stay out of a Deno program's imports. `run` hands these exports from the
// first script to the second, since a second copy of them would have classes and state of its own.

export { feed, isInputEvent } from "../../input/queue.ts";
export { ParamError } from "../../input/params.ts";
export { gpuRenderer } from "../../view/render/gpu/renderer.ts";
export { pixelRenderer } from "../../view/render/renderers.ts";
export {
  jsonLine,
  lengthOf,
  parseRecording,
  recordingText,
  tooLarge,
} from "../recording/format.ts";
export { recordInMemory } from "../recording/recorder.ts";
export { Replayer } from "../recording/replayer.ts";
export { startRun } from "../../instance.ts";
export { AgentBinding } from "../../model/agents/agent_binding.ts";
