import { CLIPBOARDY, type Clipboardy } from "../../deps/clipboardy.ts";
import { importLazily } from "../../platform/lazy_package.ts";
import { plainText } from "../live/devices.ts";

interface KeyDown {
  key: string;
  code: string;
  shiftKey: boolean;
  ctrlKey: boolean;
  altKey: boolean;
  metaKey: boolean;
}

const EDITS: Record<string, string> = { deleteContentBackward: "\b", insertLineBreak: "\n" };

/** Ctrl+V, Cmd+V or Shift+Insert. A layout with no Latin letters has its V in the usual place. */
function isPaste({ key, code, shiftKey, ctrlKey, altKey, metaKey }: KeyDown): boolean {
  const isV = /^[ -~]$/.test(key) ? key.toLowerCase() === "v" : code === "KeyV";
  return isV && !altKey && (ctrlKey || metaKey) || code === "Insert" && shiftKey;
}

/** Option types on a Mac, and Windows may report AltGr as Ctrl and Alt together. */
function isShortcut({ ctrlKey, altKey, metaKey }: KeyDown): boolean {
  return metaKey || (Deno.build.os === "darwin" ? ctrlKey : ctrlKey !== altKey);
}

/** Turns a window's events into typed text. */
export class WindowTyping {
  /** The window reports the letter of Ctrl+S as text, just after its key-down. */
  #inShortcut = false;

  /** `type` gets text only while `wanted` gives true. */
  constructor(
    private readonly wanted: () => boolean,
    private readonly type: (text: string) => void,
  ) {}

  keyDown(event: KeyDown): void {
    this.#inShortcut = isShortcut(event) || event.code === "Tab";
    if (isPaste(event) && this.wanted()) this.#paste();
  }

  input({ data, inputType }: { data: string | null; inputType: string }): void {
    if (!this.#inShortcut && this.wanted()) this.type(EDITS[inputType] ?? plainText(data ?? ""));
  }

  async #paste(): Promise<void> {
    try {
      const clipboard = await importLazily<Clipboardy>(
        CLIPBOARDY,
        "The clipboard package",
        "-ERS --allow-run",
      );
      const text = await clipboard.default.read();
      if (this.wanted()) this.type(plainText(text));
    } catch (error) {
      console.error(`Nothing was pasted. ${(error as Error).message.split("\n")[0]}`);
    }
  }
}
