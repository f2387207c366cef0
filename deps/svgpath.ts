export { default as svgpath } from "npm:svgpath@2.6.0";
