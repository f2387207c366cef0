// @ts-types="npm:@types/d3-dsv@3.0.7"
export { csvFormatRow, csvParseRows } from "npm:d3-dsv@3.0.2";
