// @ts-types="npm:@types/html-escaper@3.0.4"
export { escape } from "npm:html-escaper@3.0.3";
