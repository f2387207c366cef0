export { default as open } from "npm:open@11.0.4";
