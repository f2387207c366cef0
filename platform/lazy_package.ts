import { HostError } from "../errors/mistake.ts";
import { lacksPermission } from "./permissions.ts";

/**
 * Imports a package that few programs need. Deno fetches every `npm:` package that it can see
 * imported, and it cannot see one whose specifier is in a variable. `what` and `permissions` are
 * for the message if that fails.
 */
export async function importLazily<Package>(
  specifier: string,
  what: string,
  permissions?: string,
): Promise<Package> {
  // An npm package can import another only by its bare name, and only if that is installed.
  const installed = import.meta.url.includes("/node_modules/");
  const release = specifier.slice("npm:".length), name = release.slice(0, release.lastIndexOf("@"));
  try {
    return await import(installed ? name : specifier);
  } catch (error) {
    const text = `${error} ${(error as Error).cause}`;
    const reason = lacksPermission(text)
      ? `it needs -A${permissions ? `, or ${permissions}` : ""}`
      : installed && /not find/i.test(text)
      ? `it needs npm install ${release}`
      : (error as Error).message.split("\n")[0].replace(/\.$/, "");
    throw new HostError(`${what} cannot be loaded: ${reason}.`, { cause: error });
  }
}
