import assert from "node:assert/strict";
import { DESKTOP, desktop } from "../../support/desktop.ts";
import { folder, launch, prints, runProgram, testWith, textFrom } from "../../support/system.ts";

testWith(
  [...DESKTOP, "setxkbmap", "xsel"],
  "a window types by the French layout, with dead keys and a paste, and records it",
  async () => {
    await using x = await desktop();
    using dir = folder();
    await textFrom("setxkbmap", ["fr"], x.env);
    const copy = `exec xsel --clipboard --nodetach --input < ${dir.write("copied", "Zoë\tB\r\n")}`;
    await using _clipboard = launch("bash", ["-c", copy], {
      env: x.env,
    });
    const program = dir.program(
      `let text = "";
      sim.keys.typed$.subscribe((typed) => console.log(JSON.stringify(text += typed)));`,
      { width: 100, height: 100 },
    );
    await using app = await x.open(program, ["--record", dir.file("typed.jsonl")]);
    // Keys by their places: those of Q, 2, [ and then E, AltGr and 0.
    await x.xdotool("key 24 11 34 26 shift+24 ISO_Level3_Shift+19 BackSpace");
    await x.xdotool("key ctrl+s alt+24 Tab Delete Left Return ctrl+v");
    const wanted = JSON.stringify("aéêA@\b\nZoë B\n");
    await prints(app, wanted);
    app.kill("SIGINT");
    assert.deepEqual([(await app.done).code, app.err], [0, ""]);
    const again = await runProgram(program, ["--headless", "--replay", dir.file("typed.jsonl")]);
    assert.ok(again.out.includes(wanted), again.out + again.err);
  },
);
