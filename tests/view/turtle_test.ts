import assert from "node:assert/strict";
import { record, replay, save, simulation, start } from "../../mod.ts";
import { assertNear, rgb } from "../support/pictures.ts";
import { folder } from "../support/system.ts";

const program = (orders, options) =>
  simulation({ width: 400, height: 400 }, (sim) => {
    const turtle = sim.turtle(options);
    orders(turtle, sim);
    return turtle;
  });
/** The colours at some points of the world. */
async function colours(run, ...points) {
  const frame = await run.frame();
  const names = { "255,255,255": "white", "0,0,0": "black", "255,0,0": "red", "0,0,255": "blue" };
  return points.map(([x, y]) => names[rgb(frame, 200 + x, 200 - y)] ?? "other").join(" ");
}
const square = (turtle, side = 100) => {
  for (let i = 0; i < 4; i++) turtle.forward(side).left(90);
};

Deno.test("a square is a loop of forward and left, and is seen being drawn", async () => {
  using run = start(program((turtle) => square(turtle)));
  const turtle = run.state, sides = [[20, 0], [90, 0], [100, 50], [50, 100], [0, 50]];
  assert.deepEqual([turtle.x, turtle.y, turtle.heading, turtle.busy], [0, 0, 0, true]);
  run.step(15);
  assert.equal(await colours(run, ...sides), "black white white white white");
  assert.equal(await colours(run, [50, 3]), "black", "the turtle is half way along");
  run.step(150);
  assert.equal(await colours(run, ...sides, [50, 3]), "black black black black black white");
  assert.ok(!turtle.busy);
});

Deno.test("it takes as long at any rate, and speed changes in its turn", () => {
  for (const rate of [10, 60, 240]) {
    let at;
    using run = start(simulation({ rate }, (sim) => {
      sim.turtle({ speed: 100 }).forward(50).speed(20).back(50).at$.subscribe((pose) => at = pose);
    }));
    run.step(rate);
    assertNear(at.x, 40, 1e-6);
  }
});

Deno.test("the pen lifts, and changes colour and width", async () => {
  using run = start(program((turtle) => {
    turtle.forward(30).penUp().forward(30).penDown().colour("red").width(20).right(90).forward(50);
    turtle.colour("blue").width(4).goTo(-100, -50).face(90).back(50).hide();
  }, { speed: Infinity }));
  run.step();
  const points = [[15, 0], [40, 0], [67, -25], [0, -50], [0, -56], [-100, -90], [-96, -100]];
  assert.equal(await colours(run, ...points), "black white red blue white blue white");
  run.state.clear();
  run.step();
  assert.equal(await colours(run, [15, 0]), "white");
});

Deno.test("a circle goes round a centre on the left, and a fill lies under its outline", async () => {
  using run = start(program((turtle) => {
    turtle.width(8).fill("red", () => turtle.circle(50));
    assert.deepEqual([turtle.x, turtle.y], [0, 0]);
    turtle.circle(-50, 90);
    assert.deepEqual([turtle.x, turtle.y, turtle.heading], [50, -50, 270]);
  }));
  run.step(60);
  assert.equal(await colours(run, [0, 50], [48, 50]), "white black");
  run.step(60);
  assert.equal(await colours(run, [0, 50], [48, 50], [35, -15]), "red black black");
});

Deno.test("stamps and writing stay, also in a vector file", async () => {
  const signed = program((turtle) => {
    turtle.penUp().colour("blue").stamp().goTo({ x: 0, y: 100 }).write("A < B", { size: 30 });
  });
  using run = start(signed);
  run.step(60);
  assert.equal(await colours(run, [2, 0]), "blue");
  using dir = folder();
  await save(signed, dir.file("a.svg"), { seconds: 1 });
  assert.match(dir.read("a.svg"), /A &lt; B/);
});

Deno.test("orders can come from input, and the run replays", async () => {
  const steered = program((turtle, sim) => sim.keys.down$.subscribe(() => square(turtle, 50)));
  using run = start(steered);
  const recording = record(run);
  run.step(30);
  run.input.keyDown("Space");
  run.step(40);
  using again = replay(steered, recording.text());
  again.step(again.length);
  assert.equal(await colours(again, [25, 0], [0, 25]), "black white");
  assert.deepEqual(await again.frame(), await run.frame());
});

Deno.test("a misspelt order teaches", () => {
  for (
    const [slip, message] of [
      [(turtle) => turtle.foward(10), /unknown order "foward"\. Did you mean "forward"\?/],
      [(turtle) => turtle.forward(1).penup(), /Did you mean "penUp"/],
      [(turtle) => turtle.goto(1, 1), /Did you mean "goTo"/],
      [(turtle) => turtle.color("red"), /here, color is colour/],
      [(turtle) => turtle.begin_fill(), /here, begin_fill is fill\(colour, \(\) =>/],
      [(turtle) => turtle.jump(), /Use one of: .*forward, back/],
      [(turtle) => turtle.colour = "red", /Write turtle\.colour\(…\)/],
      [(turtle) => turtle.forward("10"), /turtle\.forward: the distance must be .*"10"/],
      [(turtle) => turtle.speed(0), /units a second, such as 200, or Infinity/],
      [(turtle) => turtle.colour("purpel"), /Did you mean "purple"/],
      [(turtle) => turtle.fill("red"), /fill\(colour, orders\): orders must be a function/],
      [(turtle) => turtle.circle(1, 1e12), /Look for a loop that never ends/],
    ]
  ) {
    assert.throws(
      () => start(program(slip)),
      (error) => message.test(error.message) && /turtle_test/.test(error.stack.split("\n")[1]),
    );
  }
});

Deno.test("face turns the short way round", () => {
  const headings = [];
  using run = start(program((turtle) => {
    turtle.at$.subscribe(({ heading }) => headings.push(heading));
    turtle.face(270);
  }));
  run.step(60);
  assert.deepEqual([Math.min(...headings), Math.max(...headings)], [-90, 0]);
});
