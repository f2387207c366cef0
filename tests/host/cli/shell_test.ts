import assert from "node:assert/strict";
import { commandLine } from "../../../host/cli/shell.ts";
import { commandTest, textFrom } from "../../support/system.ts";

const onWindows = (word) => commandLine([word], "windows");

commandTest("sh reads a printed command as the words that it was made of", async () => {
  const words = ["a=1.5", "two words", "it's", '"$HOME"', "`id`", "a\\b", "", "*", "x;y", "é"];
  const printed = await textFrom("sh", ["-c", commandLine(["printf", "[%s]", ...words], "linux")]);
  assert.equal(printed, words.map((word) => `[${word}]`).join(""));
});

Deno.test("on Windows a path is bare, and other words get the quotes that both shells read", () => {
  assert.equal(
    commandLine(["deno", "models\\a.ts", "--set", "rate=0.5"], "windows"),
    "deno models\\a.ts --set rate=0.5",
  );
  for (const word of ["My Models\\a.ts", "name=it's", "a=1,2", "a=b&c", "@a", ""]) {
    assert.equal(onWindows(word), `"${word}"`);
  }
});

Deno.test("on Windows, what double quotes would not protect is quoted for PowerShell", () => {
  assert.deepEqual(
    ["a=$b", "a=`n", "a=%PATH%", 'a="it\'s"', "a=“it’s”", "a b\\"].map(onWindows),
    ["'a=$b'", "'a=`n'", "'a=%PATH%'", "'a=\"it''s\"'", "'a=“it’’s”'", "'a b\\'"],
  );
});
