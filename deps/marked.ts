export { Marked } from "npm:marked@18.4.5";
export { gfmHeadingId } from "npm:marked-gfm-heading-id@4.1.4";
