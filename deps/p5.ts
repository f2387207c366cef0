export { default as p5 } from "npm:p5@2.4.0";
