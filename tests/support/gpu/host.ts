// Gives the toolkit a browser's graphics, as a page does. It must be imported before the toolkit.

import { graphics, packedUrl } from "../../../host/page/screen/graphics.ts";

Reflect.set(globalThis, Symbol.for("glowworm.page"), { graphics, packedUrl });
