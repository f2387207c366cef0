import { importLane } from "../support/lanes.ts";

await importLane("firefox");
