// The page's modules need the DOM's types, which a Deno program does not have. This file's own
// types keep them out of the check of a user's program.
/* @ts-self-types="./door.d.ts" */

export { showPage } from "./page.ts";
export { graphics } from "./graphics.ts";
