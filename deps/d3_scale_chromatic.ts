// @ts-types="npm:@types/d3-scale-chromatic@3.1.0"
export { interpolateViridis } from "npm:d3-scale-chromatic@3.1.1";
