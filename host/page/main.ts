// The script of an exported page.

import { openPage } from "./boot.ts";

openPage();
