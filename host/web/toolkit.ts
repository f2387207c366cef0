// A page has two scripts: the program with the toolkit, and the page's own code, which needs
// the DOM's types and so must stay out of a Deno program's imports. These are the parts that the
// second borrows from the first, since a copy of them would not know the program's objects.

export { feed, isInputEvent } from "../../input/queue.ts";
export { ParamError } from "../../input/params.ts";
export { gpuRenderer } from "../../view/render/gpu/renderer.ts";
export { pixelRenderer } from "../../view/render/renderers.ts";
export { lengthOf, lineOf, parseTape, textOf, tooLarge } from "../recording/format.ts";
export { recordInMemory } from "../recording/recorder.ts";
export { Replayer } from "../recording/replayer.ts";
export { startRun } from "../../instance.ts";
export { AgentLink } from "../../model/agents/agent_link.ts";
