import { UsageError } from "../../errors/mistake.ts";
import { assetsRead } from "../../platform/read_source.ts";
import { checkTarget, StagedFiles } from "../files.ts";
import type { Session } from "../session.ts";
import { AS_MAIN, pageScript, programToExport } from "../web/build/scripts.ts";
import { userText } from "../web/build/bundle.ts";
import { packedHtml } from "../web/html.ts";
import { licencesOf } from "../web/build/licences.ts";
import { keysNamedIn } from "../web/build/named_keys.ts";
import { pageDataOf } from "../web/build/assets.ts";

/** The program as one web page, which needs no other file. */
export async function page(session: Session, file: string): Promise<void> {
  const path = checkTarget(file);
  if (session.file) {
    throw new UsageError("A page has its own button to save a recording. Leave out --record.");
  }
  // A page that could not even start is refused here, where its author sees it.
  session.begin({ drawn: false });
  const [program, controls] = await Promise.all([
    programToExport(assetsRead.map(({ source }) => String(source))),
    pageScript("main"),
  ]);
  const data = { ...pageDataOf(session), keys: keysNamedIn(userText(program)) };
  const { title } = session.simulation.options;
  const scripts = [controls.code, AS_MAIN + program.code];
  const html = await packedHtml(title, data, scripts, licencesOf([program, controls]));
  using staged = new StagedFiles(path);
  staged.write(path, new TextEncoder().encode(html));
  staged.publish();
}
