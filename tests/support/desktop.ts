// A private X display on which skia-canvas can open a real window with no GPU.

import { join } from "node:path";
import { bytesFrom, execute, folder, launch, launchDeno, root, textFrom, until } from "./system.ts";

export const DESKTOP = [
  "Xvfb",
  "xdotool",
  "import",
  "cc",
  "/usr/include/vulkan/vulkan.h",
  "/usr/share/vulkan/icd.d",
];

export async function desktop() {
  const work = folder(), driver = work.file("driver.so");
  const source = join(root, "tests/support/software_gpu.c");
  await bytesFrom("cc", ["-shared", "-fPIC", "-o", driver, source, "-ldl"]);
  const icd = { file_format_version: "1.0.0", ICD: { library_path: driver, api_version: "1.3.0" } };
  const server = launch(
    "Xvfb",
    "-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset".split(" "),
  );
  const env = {
    DISPLAY: `:${await until("Xvfb has started", () => server.out.trim())}`,
    VK_ICD_FILENAMES: work.write("driver.json", JSON.stringify(icd)),
    XDG_RUNTIME_DIR: work.path,
  };
  const xdotool = (words) => textFrom("xdotool", words.split(" "), env);
  return {
    env,
    xdotool,
    /** Runs a program, and waits until its window has the focus. */
    async open(file, args = []) {
      const running = launchDeno(["run", "-A", file, ...args], { env });
      const id = await until("a window opens", async () => {
        if (running.code !== undefined) throw new Error(`It ended: ${running.err}`);
        const search = ["search", "--onlyvisible", "--name", "."];
        return (await execute("xdotool", search, { env })).out.trim();
      });
      await xdotool(`windowfocus --sync ${id}`);
      const geometry = async () => {
        const lines = (await xdotool(`getwindowgeometry --shell ${id}`)).toLowerCase().split("\n");
        return Object.fromEntries(lines.map((line) => line.split("=")).map(([k, v]) => [k, +v]));
      };
      return Object.assign(running, {
        id,
        geometry,
        title: () => xdotool(`getwindowname ${id}`),
        async screenshot() {
          const { width, height } = await geometry();
          const data = await bytesFrom("import", ["-window", id, "-depth", "8", "rgba:-"], env);
          return { width, height, data };
        },
      });
    },
    async [Symbol.asyncDispose]() {
      server.kill("SIGTERM");
      await server.done;
      work[Symbol.dispose]();
    },
  };
}
