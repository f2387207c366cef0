export { default as Flatbush } from "npm:flatbush@4.9.0";
