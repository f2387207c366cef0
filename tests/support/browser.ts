import { chromium } from "../../deps/playwright.ts";
import { which } from "./system.ts";

/** The Chromium on the PATH, with no traffic of its own. */
export function openBrowser() {
  return chromium.launch({
    executablePath: which("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}
