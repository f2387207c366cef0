export { default as TinyQueue } from "npm:tinyqueue@3.0.0";
