import { extend } from "npm:colord@2.14.1";
import hwb from "npm:colord@2.14.1/plugins/hwb";
import names from "npm:colord@2.14.1/plugins/names";
import oklab from "npm:colord@2.14.1/plugins/oklab";
import oklch from "npm:colord@2.14.1/plugins/oklch";

extend([names, hwb, oklab, oklch]);

export { colord } from "npm:colord@2.14.1";
