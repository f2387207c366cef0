// Commands that are printed for the user to paste.

function forPosix(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Double quotes suit both cmd and PowerShell. A word with a character that is special inside them
 * gets PowerShell's single quotes.
 */
function forWindows(word: string): string {
  if (/^[\w+=:./\\-]+$/.test(word)) return word;
  if (!/["“”„$`%\r\n]|\\$/.test(word)) return `"${word}"`;
  // PowerShell takes curly quotes for straight ones.
  return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}

/** A line that the system's shell reads as these words. */
export function commandLine(words: readonly string[], os: string = Deno.build.os): string {
  return words.map(os === "windows" ? forWindows : forPosix).join(" ");
}

/** The flags that give parameters these values. */
export function setFlags(params: object): string[] {
  return Object.entries(params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
}
