// Running real programs from tests.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const mod = new URL("../../mod.ts", import.meta.url).href;
export const example = (name) => join(root, "examples", `${name}.ts`);

/** The full path of a program on the PATH, or of a file that is given by its path. */
export function which(name) {
  const places = name.startsWith("/") ? [""] : Deno.env.get("PATH").split(delimiter);
  return places.map((place) => join(place, name)).find(existsSync);
}

/**
 * A test that needs system programs. Without them it is skipped, or in CI it fails. It is no part of
 * `deno task test:quick`.
 */
export function testWith(programs, name, fn) {
  if (Deno.env.get("QUICK")) return Deno.test({ name, fn, ignore: true });
  const missing = programs.filter((program) => !which(program)).join(", ");
  if (!missing) return Deno.test(name, fn);
  Deno.test({ name: `${name} (needs ${missing})`, ignore: !Deno.env.get("CI") }, () => {
    throw new Error(`Not installed: ${missing}`);
  });
}

/** A test that starts Deno itself, and so is no part of `deno task test:quick`. */
export const commandTest = (name, fn) => testWith([], name, fn);

/** Starts a program with no display. `done` gives its exit code and output. */
export function launch(program, args, { env = {}, ...options } = {}) {
  const inherited = Object.entries(Deno.env.toObject()).filter(([key]) => !/DISPLAY$/.test(key));
  const child = new Deno.Command(program, {
    args,
    clearEnv: true,
    env: { ...Object.fromEntries(inherited), NO_COLOR: "1", ...env },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
    ...options,
  }).spawn();
  const running = {
    out: "",
    err: "",
    kill(signal = "SIGKILL") {
      if (running.code === undefined) child.kill(signal);
    },
    async [Symbol.asyncDispose]() {
      running.kill();
      await running.done;
    },
  };
  const gather = async (stream, key) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      // With a cold cache, Deno says what it fetches.
      running[key] = (running[key] + text).replace(/^Download http.*\n/gm, "");
    }
  };
  const status = child.status.then(({ code }) => running.code = code);
  running.pid = child.pid;
  running.done = Promise.all([status, gather(child.stdout, "out"), gather(child.stderr, "err")])
    .then(([code]) => ({ code, out: running.out, err: running.err }));
  return running;
}

export const execute = (...args) => launch(...args).done;
export const launchDeno = (args, options) => launch(Deno.execPath(), args, options);
export const deno = (args, options) => launchDeno(args, options).done;
export const runProgram = (file, args, options) => deno(["run", "-A", file, ...args], options);

/** The bytes that a program prints. It must succeed. */
export async function bytesFrom(program, args, env) {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, env }).output();
  if (!success) throw new Error(`${program}: ${new TextDecoder().decode(stderr)}`);
  return stdout;
}

export const textFrom = async (...args) =>
  new TextDecoder().decode(await bytesFrom(...args)).trim();

/** A program that runs one simulation. `firstLine` gives the line that brings in some names. */
export const programText = (firstLine, setup, options) =>
  `${firstLine("{ bounce, hsv, run, rx, simulation, tone }")}\n` +
  `await run(simulation(${JSON.stringify(options)}, (sim) => {\n${setup}\n}));\n`;

/** A temporary folder, for `using`. */
export function folder() {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "glowworm-test-" }));
  const file = (name) => join(path, name);
  return {
    path,
    file,
    list: () => [...Deno.readDirSync(path)].map(({ name }) => name).sort(),
    read: (name) => Deno.readTextFileSync(file(name)),
    write(name, text) {
      Deno.writeTextFileSync(file(name), text);
      return file(name);
    },
    /** Writes a program that runs one simulation. `setup` is source text. */
    program(setup, options = {}, name = "program.ts") {
      const text = programText((names) => `import ${names} from "${mod}";`, setup, options);
      return this.write(name, text);
    },
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}

/** Milliseconds that a test waits for anything. Only one that fails takes so long. */
export const TIMEOUT_MS = 120_000;

/**
 * Waits until `probe` returns something true, and returns that. It asks less often as time goes by,
 * since asking takes the processor from what is waited for.
 */
export async function until(what, probe) {
  for (const start = Date.now(); Date.now() - start < TIMEOUT_MS;) {
    const found = await probe();
    if (found) return found;
    const pause = Math.min(25 + (Date.now() - start) / 3, 500);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  throw new Error(`Gave up waiting until ${what}`);
}

/** Waits until `check` no longer throws. If it never comes to that, the last error is thrown. */
export async function eventually(check) {
  let failure;
  const passes = async () => {
    try {
      await check();
      return true;
    } catch (error) {
      failure = error;
    }
  };
  await until("it passes", passes).catch(() => Promise.reject(failure));
}

/** Waits until a running program has printed a text. */
export const prints = (running, text) =>
  until(`it prints ${text}`, () => running.out.includes(text)).catch(() => {
    throw new Error(`Wanted ${text} in:\n${running.out}${running.err}`);
  });

/** Exports a program as the page `sim.html` in a folder, and gives its URL. */
export async function exportPage(dir, program, args = []) {
  const { err } = await runProgram(program, ["--out", dir.file("sim.html"), ...args]);
  if (err) throw new Error(err);
  return pathToFileURL(dir.file("sim.html")).href;
}

/** A program's server, for `await using`. */
export async function served(program, args = ["--web"], options = {}) {
  const server = launchDeno(["run", "-A", program, ...args], options);
  await until("it serves", () => server.out.includes("http:") || server.code !== undefined);
  const [url] = server.out.match(/http:\S+/) ?? [];
  if (!url) throw new Error(server.err);
  return Object.assign(server, { url });
}

/** Type-checks programs. They get the toolkit by URL, so that its own files are not checked again. */
export async function typeCheck(dir, files) {
  await using server = serve();
  const imports = { [new URL(".", mod)]: `${server.url}/` };
  const map = dir.write("by_url.json", JSON.stringify({ imports }));
  const args = ["check", "--quiet", "--allow-import", "--import-map", map, ...files];
  const { code, err } = await deno(args, { cwd: dir.path });
  if (code !== 0) throw new Error(err);
}

/** Runs programs, which must all succeed. Only one that asks if it is the main module runs alone. */
export async function runAll(dir, files, args = []) {
  const isMain = (file) => Deno.readTextFileSync(file).includes("import.meta.main");
  const imports = files.filter((file) => !isMain(file))
    .map((file) => `await import("${pathToFileURL(file)}");`);
  for (const file of [...files.filter(isMain), dir.write("others.ts", imports.join("\n"))]) {
    const { code, err } = await runProgram(file, args, { cwd: dir.path });
    if (code !== 0 || err) throw new Error(`${file} ended with status ${code}\n${err}`);
  }
}

/** Serves a folder on loopback, as a plain file server would. */
export function serve(base = root) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const headers = { "content-type": "text/plain" };
    return Deno.readFile(join(base, new URL(request.url).pathname))
      .then((bytes) => new Response(bytes, { headers }), () => new Response("", { status: 404 }));
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, [Symbol.asyncDispose]: () => server.shutdown() };
}
