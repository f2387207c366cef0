// The script of a page that is a file.

import { openPage } from "./boot.ts";

openPage();
