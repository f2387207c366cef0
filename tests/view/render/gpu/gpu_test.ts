// The GPU renderer against the CPU painter, on Chromium's software WebGL. Each function that is
// given to `inTab` runs in the browser, where `kit` is what support/gpu/twins.ts puts out.

import assert from "node:assert/strict";
import { EXAMPLES, openTwinsTab } from "../../../support/gpu/tab.ts";
import { simulationIn } from "../../../support/page.ts";
import { pageOf } from "../../../support/shared.ts";
import { testWith } from "../../../support/system.ts";

const RUNS = Number(Deno.env.get("RUNS") ?? 60);

/** The bound that docs/gpu.md states, out of 255: for any channel, and for the mean of all. */
const MOST = 8, MEAN = 0.5;

function assertAlike({ most, mean }, what = "") {
  assert.ok(
    most <= MOST && mean <= MEAN,
    `${what} differs by up to ${most}, and ${mean} on average`,
  );
}

testWith(["chromium"], "the GPU renderer", async (t) => {
  await using tab = await openTwinsTab();
  /** Calls `act` in the browser with a new pair of screens. */
  const inTab = (act, given = null, options = {}) =>
    tab.evaluate(`(async () => {
      const twins = new kit.Twins(${JSON.stringify(options)});
      try { return await (${act})(twins, ${JSON.stringify(given)}); } finally { twins.close(); }
    })()`);

  for (const [where, far] of [["near the origin", 0], ["far from the origin", 1e9]]) {
    await t.step(
      `shows random scenes as the CPU painter does, frame by frame, ${where}`,
      async () => {
        const frames = await inTab(async (twins, { far, runs }) => {
          const { fc, items, cameras, drawItem, SIZE } = kit, frames = [];
          const kinds = fc.constantFrom({}, {}, {}, { keep: true }, { trail: 2 }, { fade: 0.05 });
          const edit = fc.record({ view: fc.nat(2), rows: fc.array(items, { maxLength: 4 }) });
          const runOf = fc.record({
            views: fc.tuple(kinds, kinds, kinds),
            edits: fc.array(fc.oneof(edit, edit, edit, cameras), { minLength: 5, maxLength: 8 }),
          });
          await fc.assert(
            fc.asyncProperty(runOf, async ({ views, edits }) => {
              await twins.start((sim) => {
                const lists = views.map(() => sim.model([]));
                const draw = (pen, list) =>
                  list.forEach((item) =>
                    drawItem(pen, { ...item, x: item.x + far, y: item.y - far })
                  );
                sim.camera.next({ x: far, y: -far, zoom: 1 });
                views.forEach((options, n) => sim.view(lists[n], draw, options));
                return { lists };
              }, SIZE);
              for (const edit of edits) {
                twins.act((instance) => {
                  const { lists, camera } = instance.state;
                  if (edit.rows) lists[edit.view].next(edit.rows.flat());
                  else camera.next({ ...edit, x: edit.x + far, y: edit.y - far });
                  instance.step();
                });
                frames.push({ ...twins.show(), ...twins.difference(), renderer: twins.renderer });
              }
            }),
            { seed: 17 + far, numRuns: runs, endOnFailure: true },
          );
          return frames;
        }, { far, runs: RUNS });
        frames.forEach((frame, n) => assertAlike(frame, `Frame ${n}`));
        assert.ok(frames.filter(({ quads }) => quads > 0).length > frames.length / 8);
        assert.ok(frames.every(({ renderer }) => /^GPU|suits/.test(renderer)));
      },
    );
  }

  await t.step("gives a scatter the bytes of its calls one by one", async () => {
    const frames = await inTab(async (twins, runs) => {
      const { fc, crowds, cameras, drawCrowd } = kit, frames = [];
      const drawings = fc.array(crowds, { minLength: 1, maxLength: 2 });
      const compare = async (drawing, camera) => {
        const pictures = [];
        for (const scattered of [true, false]) {
          await twins.start((sim) => {
            sim.camera.next(camera);
            sim.view((pen) => drawing.forEach((crowd) => drawCrowd(pen, crowd, scattered)));
          });
          pictures.push({ ...twins.show(1), pixels: twins.pixels() });
        }
        const [{ quads, pixels }, other] = pictures;
        frames.push({ quads, same: pixels.every((byte, at) => byte === other.pixels[at]) });
      };
      await fc.assert(fc.asyncProperty(drawings, cameras, compare), {
        seed: 26,
        numRuns: runs,
        unbiased: true,
      });
      return frames;
    }, RUNS);
    assert.equal(frames.findIndex(({ same }) => !same), -1);
    assert.ok(frames.filter(({ quads }) => quads > 16).length > frames.length / 8);
  });

  await t.step(
    "is right whenever views pass between the CPU, the GPU and baked views",
    async () => {
      const frames = await inTab(
        async (twins, runs) => {
          const { fc, items, cameras, drawItem } = kit, frames = [];
          const crowd = fc.constantFrom("none", "glows", "specks", "specks");
          const edit = fc.record({
            view: fc.nat(2),
            crowd,
            rows: fc.array(items, { maxLength: 1 }),
          });
          const edits = fc.oneof(edit, edit, edit, cameras, fc.record({ remove: fc.nat(3) }));
          const draw = (pen, { crowd, rows = [] }) => {
            const [count, radius] = { glows: [12, 40], specks: [2400, 0.7] }[crowd] ?? [0];
            for (let n = 0; n < count; n++) {
              pen.glow(n * 7.31 % 90 - 45, n * 1.7 % 60 - 30, radius, kit.hsv(n / 7, 1, 0.8));
            }
            rows.flat().forEach((item) => drawItem(pen, item));
          };
          const run = async (edits) => {
            await twins.start((sim) => {
              const models = [0, 1, 2].map(() => sim.model({}));
              const ball = sim.view(sim.time$, (pen, time) => pen.glow(20 * time, 0, 45, "red"));
              return { models, views: [ball, ...models.map((model) => sim.view(model, draw))] };
            });
            for (const edit of edits) {
              twins.act(({ state: { models, views, camera } }) => {
                if (edit.rows) models[edit.view].next(edit);
                else if (edit.zoom) camera.next(edit);
                else views[edit.remove].remove();
              });
              // A baked view is exact once the camera has been at rest for eight frames.
              for (let frame = 0; frame < 10; frame++) {
                twins.instance.step();
                twins.show(frame < 9 ? 1 : 2);
              }
              frames.push({ ...twins.difference(), renderer: twins.renderer });
            }
          };
          const property = fc.asyncProperty(fc.array(edits, { minLength: 6 }), run);
          await fc.assert(property, { seed: 3, numRuns: runs, endOnFailure: true });
          return frames;
        },
        RUNS / 6,
        { eager: false },
      );
      frames.forEach((frame, n) => assertAlike(frame, `Frame ${n}`));
      const onGpu = frames.filter(({ renderer }) => renderer === "GPU").length / frames.length;
      assert.ok(onGpu > 0.15 && onGpu < 0.85, `${onGpu}`);
    },
  );

  await t.step("shows every example as the CPU painter does", async () => {
    const found = await inTab(async (twins, names) => {
      const found = [];
      for (const name of names) {
        const program = Object.values(await kit.examples[name]()).find((each) => each.options);
        await twins.start(program, undefined, 240 / program.options.width);
        for (let frame = 0; frame < 3; frame++) {
          twins.act((instance) => instance.step(2));
          twins.show();
        }
        found.push({ name, renderer: twins.renderer, ...twins.difference() });
      }
      return found;
    }, EXAMPLES);
    for (const each of found) assertAlike(each, each.name);
    const onGpu = found.filter(({ renderer }) => renderer === "GPU").map(({ name }) => name);
    for (const name of ["fireflies", "swarm", "forest"]) assert.ok(onGpu.includes(name), name);
  });

  await t.step(
    "draws lines, and the crowd under a clip, a blend or many labels, in order",
    async () => {
      const found = await inTab(async (twins) => {
        const crowd = (pen) => {
          for (let n = 0; n < 200; n++) {
            const x = n * 7.3 % 140 - 70, y = n * 3.7 % 100 - 50, cap = n % 3 ? "round" : "flat";
            pen.circle(x, y, 4, { fill: kit.hsv(n / 50, 1, 1), opacity: 0.7 });
            pen.line(x, y, x + n % 13 - 6, y + n % 7, { lineWidth: 0.2 + n % 5, cap });
          }
          pen.line(-1e9, -3e8, 1e9, 3e8, "red");
          pen.line(-5000, 1500, 5000, -1500, "blue");
        };
        const above = {
          clip: (pen) => pen.group({ clip: { x: 0, y: 0, radius: 30 } }, crowd),
          multiply: (pen) => pen.rect(0, 0, 80, 80, { fill: "teal", blend: "multiply" }),
          labels: (pen) => {
            for (let n = 0; n < 40; n++) {
              // Labels that are not Latin are drawn whole, by the canvas.
              pen.text(`№${n}`, 3 * n - 60, 0);
              for (let k = 0; k < 30; k++) pen.rect(3 * n - 60, 3 * k - 45, 2, 2, "white");
            }
          },
        };
        above.glyphs = (pen) => {
          for (let n = 0; n < 99; n++) {
            pen.text(n, n * 7.3 % 140 - 70, n - 50, kit.hsv(n / 9, 1, 1));
          }
        };
        above.dials = (pen) => {
          for (let n = 0; n < 50; n++) {
            pen.circle(3 * n - 75, 0, 9, "navy");
            pen.arc(3 * n - 75, 0, 7, 0, 1 + n / 9, "white");
          }
        };
        const found = {};
        for (const [name, draw] of Object.entries(above)) {
          await twins.start((sim) =>
            void [crowd, draw, (pen) => pen.circle(0, 0, 5)].map((each) => sim.view(each))
          );
          found[name] = { ...twins.show(), ...twins.difference() };
        }
        return found;
      });
      for (const [name, each] of Object.entries(found)) assertAlike(each, name);
      for (const name of ["clip", "dials"]) assert.ok(found[name].quads > 400, name);
      assert.ok(found.glyphs.quads > 550);
      // All up to the view that needs what is behind it is painted by the CPU.
      assert.deepEqual([found.multiply.quads, found.labels.quads], [1, 1]);
    },
  );

  await t.step("blends a large kept view with a crowd behind it", async () => {
    const found = await inTab(async (twins) => {
      await twins.start((sim) => {
        sim.view((pen) => Array.from({ length: 50 }, (_, n) => pen.glow(n - 25, 0, 40, "gold")));
        sim.view(sim.ticks$, (pen, { count }) => {
          pen.image({ width: 1000, height: 1000, data: new Uint8Array(4e6) }, 0, 0, { width: 0 });
          if (count === 1) pen.circle(0, 0, 20, { fill: "teal", blend: "multiply" });
        }, { keep: true });
      });
      twins.instance.step(10);
      twins.show();
      return twins.difference();
    });
    assertAlike(found);
  });

  await t.step("draws nothing when nothing changes, and little when little does", async () => {
    const [first, same, moved] = await inTab(async (twins) => {
      await twins.start((sim) => {
        const x$ = sim.model(-60);
        sim.view((pen) => {
          for (let n = 0; n < 500; n++) pen.circle(n % 25 * 6 - 72, (n / 25 | 0) * 5 - 50, 2);
        });
        sim.view(x$, (pen, x) => pen.circle(x, 0, 3, "red"));
        return { x$ };
      });
      return [() => {}, (each) => each.step(), (each) => each.state.x$.next(-58)].map((act) => {
        twins.act(act);
        return { ...twins.show(), ...twins.difference() };
      });
    });
    assert.deepEqual([first.quads, same.calls, moved.pixels], [501, 0, 0]);
    assert.ok(moved.quads < 100);
    [first, same, moved].forEach((each) => assertAlike(each));
  });

  await t.step("keeps a large still view on the GPU while the camera moves", async () => {
    const { pan, turn, rest, changed } = await inTab(
      async (twins) => {
        const far = 1e9;
        await twins.start((sim) => {
          const colour$ = sim.model("#206020");
          sim.camera.next({ x: far, y: 0, zoom: 1 });
          sim.view(colour$, (pen, colour) => {
            for (let n = 0; n < 40_000; n++) {
              const x = n % 200 * 2 - 200, y = (n / 200 | 0) * 2 - 200;
              pen.circle(far + x, y, 1.6, Math.sin(x / 9) > Math.cos(y / 7) ? colour : "#c0a040");
            }
          });
          return { colour$ };
        });
        const frames = (count, cameraAt) =>
          Array.from({ length: count }, (_, n) => {
            if (cameraAt) twins.act(({ state }) => state.camera.next(cameraAt(n)));
            return { ...twins.show(), ...twins.difference() };
          });
        frames(10);
        const pan = frames(20, (n) => ({ x: far + 2 * n + 2, y: n + 1, zoom: 1 }));
        const turn = frames(12, (n) => ({ x: far + 40, y: 20, zoom: 1 + n / 90, angle: n / 200 }));
        const rest = frames(12);
        twins.act(({ state }) => state.colour$.next("blue"));
        return { pan, turn, rest, changed: frames(1) };
      },
      null,
      { eager: false },
    );
    const given = (frames) => frames.map(({ quads, pixels }) => quads + pixels);
    assert.deepEqual(given(pan.slice(8)), Array(12).fill(0));
    assert.ok(given(turn).filter((work) => work > 0).length <= 1);
    assert.ok([...pan.slice(8), ...turn.slice(1)].every(({ calls }) => calls > 0));
    for (const frame of [...pan, rest.at(-1), ...changed]) assertAlike(frame);
    for (const { mean } of turn) assert.ok(mean < 4, `${mean}`);
    assert.equal(rest.at(-1).calls, 0);
  });

  await t.step("leaves no seam in a tile map, however the camera moves", async () => {
    const { leaks, glided } = await inTab(async (twins) => {
      const tiles = await kit.sheetOf(["#00c000", "#0000c0"]);
      await twins.start((sim) => {
        const map = sim.grid(200, 200);
        map.fill((_, x, y) => (x + y) % 2);
        sim.view((pen) => pen.grid(map, { tiles }));
      }, { width: 301, height: 201, background: "red" });
      let leaks = 0, glided = 0;
      for (let n = 0; n < 40; n++) {
        const camera = {
          x: 100 + 1.37 * n,
          y: 100 - 0.71 * n,
          zoom: 4.3 + Math.max(0, n - 20) / 30,
        };
        twins.act(({ state }) => state.camera.next(camera));
        if (twins.show().quads === 0) glided++;
        leaks += twins.pixels().filter((byte, at) => at % 4 === 0 && byte > 0).length;
      }
      return { leaks, glided };
    });
    assert.equal(leaks, 0);
    assert.ok(glided > 25);
  });

  await t.step("goes on when its sprites outgrow the GPU's room", async () => {
    assertAlike(
      await inTab(async (twins) => {
        twins.device.mostSpriteRows = 64;
        await twins.start((sim) =>
          void sim.view((pen) => {
            for (let n = 0; n < 200; n++) {
              pen.circle(n % 17 * 8 - 70, n / 2 - 50, 30 - n / 8, kit.hsv(n / 9, 1, 1));
            }
          })
        );
        twins.show();
        return twins.difference();
      }),
    );
  });

  await t.step(
    "leaves a picture to the CPU where that is quicker, or can be seen through",
    async () => {
      const found = await inTab(
        async (twins) => {
          const glows = (pen) => Array.from({ length: 50 }, (_, n) => pen.glow(n, 0, 30));
          const labels = (pen) => Array.from({ length: 50 }, (_, n) => pen.text(n, n, 0));
          const found = [];
          for (
            const [draw, background] of [[glows, "navy"], [labels, "navy"], [glows, "#00008080"]]
          ) {
            await twins.start((sim) => void sim.view(draw), { ...kit.SIZE, background });
            found.push({
              ...twins.show(),
              ...twins.difference(),
              renderer: twins.renderer.slice(0, 3),
            });
          }
          return found;
        },
        null,
        { eager: false },
      );
      assert.deepEqual(found.map(({ renderer }) => renderer), ["GPU", "CPU", "CPU"]);
      assert.deepEqual(found.slice(1).map(({ calls, most }) => calls + most), [0, 0]);
    },
  );

  const FAULTS = {
    "its context is lost": [
      /lost/,
      ({ gl }) => gl.getExtension("WEBGL_lose_context").loseContext(),
    ],
    "it refuses a texture": [/error 0x501/, (device) => device.reserveSprites(1 << 20)],
  };
  for (const [when, [reason, fault]] of Object.entries(FAULTS)) {
    await t.step(`falls back within the frame, and loses nothing, when ${when}`, async () => {
      const { before, after } = await inTab(async (twins, fault) => {
        await twins.start((sim) => {
          const x$ = sim.model(-70, (x) => x + 5);
          sim.view((pen) => {
            for (let n = 0; n < 3000; n++) pen.circle(n % 60 * 2 - 60, n / 30 - 50, 0.7, "teal");
          });
          sim.view(x$, (pen, x) => pen.circle(x, 20, 4, "red"), { fade: 0.2 });
          sim.view(x$, (pen, x) => pen.circle(x, -20, 4, "blue"));
        });
        const frame = () => {
          twins.act((instance) => {
            instance.state.camera.next({ x: instance.stats.ticks, y: 0, zoom: 1 });
            instance.step();
          });
          twins.show();
          return { renderer: twins.renderer, ...twins.difference() };
        };
        const before = Array.from({ length: 5 }, frame).at(-1);
        eval(fault)(twins.device);
        await new Promise((resolve) => requestAnimationFrame(resolve));
        return { before, after: [frame(), frame()] };
      }, String(fault));
      assert.equal(before.renderer, "GPU");
      assert.match(after[0].renderer, reason);
      assert.deepEqual(after.map(({ most }) => most), [0, 0]);
    });
  }

  await t.step("repaints a paused picture when it learns that its context was lost", async () => {
    const { most } = await inTab(async (twins) => {
      await twins.start((sim) => void sim.view((pen) => pen.circle(0, 0, 20)));
      twins.show();
      twins.device.gl.getExtension("WEBGL_lose_context").loseContext();
      twins.show();
      return twins.difference();
    });
    assert.equal(most, 0);
  });

  await t.step("is refused if a driver draws the test card wrongly", async () => {
    const reason = await tab.evaluate(() => {
      const { prototype } = WebGL2RenderingContext, { blendFunc } = prototype;
      prototype.blendFunc = function (_, behind) {
        blendFunc.call(this, this.SRC_ALPHA, behind);
      };
      try {
        return kit.openGpu(true);
      } finally {
        prototype.blendFunc = blendFunc;
      }
    });
    assert.match(reason, /test picture/);
  });

  await t.step("is chosen on a page only for real hardware, unless the address says", async () => {
    const url = await pageOf(
      `sim.view(sim.time$, (pen) => { for (let n = 0; n < 40; n++) pen.circle(0, 0, 20, "red"); });`,
      { width: 100, height: 100 },
    )();
    const rendererAt = async (hash, hardware) => {
      const options = { viewport: { width: 300, height: 500 }, reducedMotion: "reduce" };
      await using page = await tab.context().browser().newPage(options);
      await page.addInitScript((hardware) => {
        const { prototype } = WebGL2RenderingContext,
          { getParameter, drawArraysInstanced } = prototype;
        const { getContext } = HTMLCanvasElement.prototype;
        prototype.drawArraysInstanced = function (...args) {
          globalThis.quads = args[3];
          drawArraysInstanced.apply(this, args);
        };
        // Without the caveat, only its name tells that it is software.
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
          return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false });
        };
        prototype.getParameter = function (name) {
          return hardware && name === this.RENDERER ? "A card" : getParameter.call(this, name);
        };
      }, hardware);
      await page.goto(url + hash);
      await simulationIn(page).paints(0.5, 0.5, "255,0,0");
      return await page.evaluate("globalThis.quads") === 40 ? "GPU" : "CPU";
    };
    assert.equal(await rendererAt("", false), "CPU");
    assert.equal(await rendererAt("#renderer=gpu", false), "GPU");
    assert.equal(await rendererAt("", true), "GPU");
    assert.equal(await rendererAt("#seed=3&renderer=cpu", true), "CPU");
  });
});
