export { default as crc32 } from "npm:crc-32@1.2.2";
