export { inspect } from "npm:loupe@4.1.0";
