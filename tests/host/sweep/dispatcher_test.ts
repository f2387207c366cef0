import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Dispatcher, NotRepeatable } from "../../../host/sweep/workers/dispatcher.ts";
import { Pool } from "../../../host/sweep/workers/pool.ts";
import { lab, studyOf } from "../../support/sweeps.ts";

/** A dispatcher with one worker, whose simulation has one measure. `made` counts earlier runs. */
async function dispatching(measure, use) {
  using dir = lab();
  const { href: module } = pathToFileURL(dir.script(`let runs = 0;
    export default simulation({ ticks: 150 }, (sim) => {
      const made = runs++;
      sim.measure("m", () => ${measure});
    });`));
  const study = await studyOf((await import(module)).default, "--repeats 500"), values = [];
  const receiver = {
    finished: (outcomes) => values.push(...outcomes.map((one) => one.reports[0])),
  };
  await using pool = new Pool({ module }, 1);
  using dispatcher = new Dispatcher(pool, study, receiver, undefined, new Promise(() => {}));
  await use(dispatcher, values, study);
}

Deno.test("one batch of runs after another goes to the same worker", () =>
  dispatching("`${Deno.pid} ${sim.seed}`", async (dispatcher, values) => {
    await dispatcher.perform([1, 2]);
    assert.equal(values.length, 2);
    await dispatcher.perform([8, 9, 10]);
    await dispatcher.finish();
    assert.deepEqual(values, [0, 1, 7, 8, 9].map((seed) => `${parseInt(values[0])} ${seed}`));
  }));

Deno.test("a leak that shows only late in a run stops a long sweep well before its end", () =>
  dispatching("sim.time$.value > 2.4 ? made : 0", async (dispatcher, values, study) => {
    await assert.rejects(dispatcher.perform(study.runs), NotRepeatable);
    assert.ok(values.length < 400);
  }));
