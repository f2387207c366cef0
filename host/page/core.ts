import type * as Core from "../web/core.ts";

/** The program's own copy of the toolkit. It is filled in when the program calls `run`. */
export const core = {} as typeof Core;
