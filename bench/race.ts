// Timing two or more sides against each other, and printing the ratios.

/** One contender. `time` does its job `repeats` times and returns the milliseconds of each. */
export interface Side {
  time(repeats: number): Promise<number[]>;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** A side that runs in this process. Between repeats, native memory gets its turn to be freed. */
export function local(job: () => unknown): Side {
  return {
    async time(repeats) {
      const times = [];
      for (let n = 0; n < repeats; n++) {
        const start = performance.now();
        await job();
        times.push(performance.now() - start);
        await new Promise((resolve) => setImmediate(resolve));
      }
      return times;
    },
  };
}

/** Warms each side up, then lets them take turns, and returns the median milliseconds of each. */
export async function race<Name extends string>(
  sides: Partial<Record<Name, Side>>,
  rounds = 5,
  turn = 200,
): Promise<Record<Name, number>> {
  const entries = Object.entries(sides).filter(([, side]) => side) as [Name, Side][];
  const runFor = async (side: Side, milliseconds: number): Promise<number[]> => {
    const times: number[] = [], start = performance.now();
    for (
      let repeats = 1;
      performance.now() - start < milliseconds;
      repeats = Math.min(2 * repeats, 16)
    ) {
      times.push(...await side.time(repeats));
    }
    return times;
  };
  for (const [, side] of entries) await runFor(side, 4 * turn);
  const times = entries.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [n, [, side]] of entries.entries()) times[n].push(...await runFor(side, turn));
  }
  return Object.fromEntries(entries.map(([name], n) => [name, median(times[n])])) as Record<
    Name,
    number
  >;
}

const short = (value: number): string => String(+value.toPrecision(3));

/** Prints a measured figure beside its floor and goal. With `most`, those are upper limits. */
export function verdict(label: string, value: number, unit: string, aims: Aims = {}): void {
  const { floor, goal, most } = aims;
  const judge = (name: string, aim?: number): string =>
    aim === undefined
      ? ""
      : `${name} ${aim} ${(most ? value <= aim : value >= aim) ? "met" : "MISSED"}`;
  const figure = `${short(value)}${unit}`;
  console.log(
    `  ${label.padEnd(44)}${figure.padStart(9)}   ${judge("floor", floor).padEnd(18)}${
      judge("goal", goal)
    }`.trimEnd(),
  );
}

export interface Aims {
  floor?: number;
  goal?: number;
  most?: boolean;
}

/** Prints how many times faster than a peer Glowworm was. */
export function ratio(peer: string, theirs: number | undefined, ours: number, aims?: Aims): void {
  if (theirs === undefined) console.log(`  ${peer}: not installed`);
  else verdict(`${peer}, ${short(theirs)} ms`, theirs / ours, "×", aims);
}

export function heading(name: string, milliseconds: number, note = ""): void {
  console.log(`${name}: ${short(milliseconds)} ms${note}`);
}

/** A peer in another process, which answers each line that it is sent with a line of JSON. */
export function remote(program: string, args: string[], env?: Record<string, string>) {
  const child = new Deno.Command(program, { args, env, stdin: "piped", stdout: "piped" }).spawn();
  const writer = child.stdin.getWriter();
  const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const ask = async <T>(question: unknown): Promise<T> => {
    await writer.write(new TextEncoder().encode(`${JSON.stringify(question)}\n`));
    let answer = "";
    while (!answer.endsWith("\n")) {
      const { value, done } = await reader.read();
      if (done) throw new Error(`${args[0]} ended early`);
      answer += value;
    }
    return JSON.parse(answer);
  };
  return {
    ask,
    [Symbol.asyncDispose]: async () => void (await writer.close(), await child.status),
  };
}

/** The first of these Pythons that has a module. */
export function pythonWith(module: string): string | undefined {
  return [Deno.env.get("PYTHON"), "python3", "/usr/bin/python3"].find((python) => {
    try {
      return python &&
        new Deno.Command(python, { args: ["-c", `import ${module}`] }).outputSync().success;
    } catch {
      return false;
    }
  });
}
