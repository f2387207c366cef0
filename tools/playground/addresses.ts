// After the # of the playground's address stands an example's name, or packed code. An address
// always opens that very code: an edit goes into a sketch, and changes the address.

import { pack, unpack } from "../../host/web/packed_text.ts";
import { type Parts, TOOLKIT } from "./parts.ts";

const CODE = "code=";

/** What a first visit shows. */
export const FIRST_PROGRAM = `import { run, simulation } from "${TOOLKIT}";

// Click the picture, and press Space to jump.
// Then pause in mid-air, and change gravity here.
const gravity = 1200;

const jump = simulation({ title: "Jump", background: "#15203b" }, (sim) => {
  const ball$ = sim.model({ x: 0, y: 0, vy: 0 }, (ball, { dt, time }) => {
    if (sim.keys.pressed("Space")) ball.vy = 700;
    ball.vy -= gravity * dt;
    ball.x = 300 * Math.sin(time);
    ball.y = Math.max(-200, ball.y + ball.vy * dt);
  });

  sim.view((pen) => pen.rect(0, -260, 800, 80, "#2a9d8f"));
  sim.view(ball$, (pen, { x, y }) => pen.circle(x, y, 3, "#ffe9a8"), { trail: 120 });
  sim.view(ball$, (pen, { x, y }) => pen.circle(x, y, 20, "gold"));
});

await run(jump);
`;

/** What New begins with. */
export const NEW_PROGRAM = `import { run, simulation } from "${TOOLKIT}";

const sketch = simulation({ title: "Sketch" }, (sim) => {
  sim.view((pen) => pen.circle(0, 0, 100, "gold"));
});

await run(sketch);
`;

export async function addressOf(code: string): Promise<string> {
  return CODE + await pack(code);
}

/** The code at an address. It rejects one that leads nowhere. */
export async function codeAt(address: string, { examples }: Parts): Promise<string> {
  if (Object.hasOwn(examples, address)) return examples[address].code;
  if (!address.startsWith(CODE)) throw new Error(`There is no example called "${address}".`);
  return await unpack(address.slice(CODE.length)).catch(() => {
    throw new Error("The code in this link is damaged or cut short.");
  });
}
