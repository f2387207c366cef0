import assert from "node:assert/strict";
import { rx } from "../../../mod.ts";
import { begin, collect } from "../../support/pictures.ts";

const rolling = (sim) => sim.model({ x: 0, path: [] }, (ball) => void ball.path.push(ball.x++));

/** What `read` makes of each value of a pipe, at the moment that it arrives. */
function heard(make, ticks, read = (value) => value) {
  using run = begin((sim) => ({ seen: collect(make(sim).pipe(rx.map(read))) }), { rate: 10 });
  run.step(ticks);
  return [...run.state.seen];
}

Deno.test("an operator that pairs values gives two moments, not one object twice", () => {
  const walking = (sim) => sim.model({ hero: { x: 0 } }, ({ hero }) => void hero.x++);
  const firsts = rx.map((pair) => pair.map(([ball]) => ball));
  const pipes = [
    (sim) => rolling(sim).pipe(rx.pairwise()),
    (sim) => walking(sim).pipe(rx.map((game) => game.hero), rx.pairwise()),
    (sim) => rolling(sim).pipe(rx.filter(Boolean)).pipe(rx.bufferCount(2, 1)),
    (sim) => ((ball$) => rx.zip(ball$, ball$.pipe(rx.skip(1))))(rolling(sim)),
    (sim) => ((ball$) => rx.zip([ball$, ball$.pipe(rx.skip(1))], (a, b) => [a, b]))(rolling(sim)),
    (sim) => ((ball$) => ball$.pipe(rx.zipWith(ball$.pipe(rx.skip(1)))))(rolling(sim)),
    (sim) => rx.combineLatest([rolling(sim), sim.model(0)]).pipe(rx.pairwise(), firsts),
    (sim) => rx.of(1).pipe(rx.switchMap(() => rolling(sim)), rx.pairwise()),
    (sim) => rolling(sim).pipe(rx.groupBy(() => 1), rx.mergeMap((all) => all.pipe(rx.pairwise()))),
    (sim) => rolling(sim).pipe(rx.share(), rx.pairwise()),
    (sim) => {
      const ball$ = rolling(sim);
      return sim.ticks$.pipe(rx.withLatestFrom(ball$, (_, ball) => ball), rx.pairwise());
    },
  ];
  for (const pipe of pipes) {
    const steps = heard(pipe, 4, ([before, after]) => after?.x - before.x);
    assert.deepEqual(steps.slice(0, 3), [1, 1, 1], String(pipe));
  }
});

Deno.test("an operator that emits later gives the state as it was", () => {
  const later = (ball) =>
    rx.timer(300).pipe(rx.map(() => ball.x), rx.startWith(ball.x), rx.first());
  const cases = [
    [rx.delay(500), [0, 1, 2]],
    [rx.pipe(rx.delay(200), rx.delay(300)), [0, 1, 2]],
    [rx.delayWhen(({ x }) => rx.timer(500 + x)), [0, 1, 2]],
    [rx.pipe(rx.skipLast(0), rx.delay(300)), [0, 1, 2]],
    [rx.skipLast(2), [0, 1, 2]],
    [rx.pipe(rx.filter(({ x }) => x % 3 === 0), rx.debounceTime(200)), [0, 3, 6]],
    [rx.pipe(rx.filter(({ x }) => x % 3 === 0), rx.sampleTime(300)), [0, 3, 6]],
    [rx.pipe(rx.scan((trail, ball) => [...trail, ball], []), rx.skip(2), rx.mergeAll()), [0, 1, 2]],
    [rx.pipe(rx.take(3), rx.reduce((all, ball) => [...all, ball], []), rx.mergeAll()), [0, 1, 2]],
    [rx.concatMap((ball) => rx.concat(later(ball), rx.timer(300).pipe(rx.ignoreElements()))), [
      0,
      1,
      2,
    ]],
    [
      (ball$) =>
        rx.forkJoin({ ball: ball$.pipe(rx.first()), wait: rx.timer(500) }).pipe(
          rx.map(({ ball }) => ball),
        ),
      [0],
    ],
  ];
  cases.forEach(([operator, expected], i) => {
    const places = heard((sim) => operator(rolling(sim)), 10, (it) => it.path?.length ?? it);
    assert.deepEqual(places.slice(0, 3), expected, `case ${i}`);
  });
});

Deno.test("a test of identity holds, whatever comes before or after it", () => {
  const PLAYING = { name: "playing" }, OVER = { name: "over" };
  for (const before of [rx.identity, rx.distinctUntilChanged(), rx.delay(100)]) {
    const fired = heard((sim) => {
      const phase$ = sim.model(PLAYING, (_, { count }) => count < 3 ? PLAYING : OVER);
      return phase$.pipe(before, rx.filter((p) => p === OVER), rx.switchMap(() => rx.of("fired")));
    }, 6);
    assert.deepEqual(fired, ["fired"]);
  }
});

Deno.test("a part that stays the same object is distinct once, while the rest changes", () => {
  const PHASES = [{ name: "title" }, { name: "level" }, { name: "over" }];
  const game = (sim) =>
    sim.model({ phase: PHASES[0], ticks: 0 }, (game) => {
      game.phase = PHASES[Math.floor(++game.ticks / 3)];
    });
  const phases = heard(
    (sim) => game(sim).pipe(rx.map((g) => g.phase), rx.distinctUntilChanged()),
    8,
  );
  assert.deepEqual(phases.map((phase) => PHASES.indexOf(phase)), [0, 1, 2]);
  const byKey = (sim) => game(sim).pipe(rx.distinctUntilKeyChanged("phase"));
  assert.deepEqual(heard(byKey, 8, ({ ticks }) => ticks), [0, 3, 6]);
  const compared = (sim) =>
    game(sim).pipe(rx.distinctUntilChanged((a, b) => b.ticks < a.ticks + 4));
  assert.deepEqual(heard(compared, 8, ({ ticks }) => ticks), [0, 4, 8]);
});

Deno.test("an object is found in a list or a Map, also in one that has changed since", () => {
  const KEY = { name: "key" };
  const bag = (sim) => sim.model([], (bag, { count }) => void bag.push(count === 2 ? KEY : {}));
  const doors = (sim) =>
    sim.model(new Map(), (map, { count }) => void map.set(count === 2 ? KEY : {}, 1));
  for (const before of [rx.identity, rx.delay(200)]) {
    for (const [model, has] of [[bag, (it) => it.includes(KEY)], [doors, (it) => it.has(KEY)]]) {
      const pipe = (sim) => model(sim).pipe(before, rx.map(has), rx.distinctUntilChanged());
      assert.deepEqual(heard(pipe, 6), [false, true]);
    }
  }
});

Deno.test("an agent that went through delay is itself, and can be removed", () => {
  using run = begin((sim) => {
    const sheep = sim.agents(3, () => ({ steps: 0 })), target$ = sim.model(null);
    sim.ticks$.subscribe(() => sheep.step((one) => one.x += ++one.steps));
    sim.after(0.1, () => target$.next(sheep.all[1]));
    target$.pipe(rx.filter(Boolean), rx.delay(500)).subscribe((one) => sheep.remove(one));
    return { sheep, second: sheep.all[1] };
  });
  run.step(40);
  assert.deepEqual([run.state.sheep.size, run.state.sheep.has(run.state.second)], [2, false]);
});

Deno.test("a stream that does not come from a model gives its own objects, whatever a model does to it", () => {
  const ways = [
    (hit$) => hit$,
    (hit$, game$) => hit$.pipe(rx.takeUntil(game$.pipe(rx.filter(({ over }) => over)))),
    (hit$, game$) => game$.pipe(rx.first(), rx.switchMap(() => hit$)),
    (hit$, game$) => rx.merge(game$, hit$).pipe(rx.share(), rx.filter((it) => "hp" in it)),
  ];
  for (const way of ways) {
    using run = begin((sim) => {
      const hit$ = new rx.Subject(), enemy = { hp: 99 };
      const game$ = sim.model({ enemies: [enemy] }, () => void enemy.hp--);
      const seen = collect(way(hit$, game$).pipe(rx.delay(500)));
      game$.pipe(rx.skip(1), rx.first()).subscribe(() => hit$.next(enemy));
      return { enemy, seen };
    });
    run.step(40);
    assert.deepEqual(run.state.seen.map((it) => it === run.state.enemy), [true], String(way));
  }
});

Deno.test("an earlier state, or one made from it, can become the present one and runs on", () => {
  using run = begin((sim) => {
    const ball$ = rolling(sim);
    ball$.pipe(rx.skip(1), rx.first(), rx.delay(100))
      .subscribe((ball) => ball$.next({ ...ball, level: 1 }));
    return { ball$ };
  });
  run.step(8);
  assert.deepEqual(run.state.ball$.value, { x: 3, path: [0, 1, 2], level: 1 });
});

Deno.test("a pipe to one field of a large state looks at no more than a plain subscriber does", () => {
  const looks = (use) => {
    let reads = 0;
    using run = begin((sim) => {
      const dots = [{
        get x() {
          return void reads++;
        },
      }];
      use(sim.model({ score: 0, dots }, (game) => void game.score++)).subscribe();
    });
    run.step(20);
    return reads;
  };
  const score = rx.pipe(rx.map((game) => game.score), rx.distinctUntilChanged());
  assert.equal(looks(score), looks(rx.identity));
  assert.ok(looks(rx.pairwise()) > looks(rx.identity));
});

Deno.test("operators that hold nothing pass the state itself, which may be written", () => {
  using run = begin((sim) => {
    const ball$ = rolling(sim);
    ball$.pipe(rx.filter(({ x }) => x === 2), rx.take(1)).subscribe((ball) => ball.x = 100);
    sim.ticks$.pipe(rx.withLatestFrom(ball$)).subscribe(([, ball]) => ball.path.length = 0);
    return { ball$ };
  });
  run.step(3);
  assert.deepEqual(run.state.ball$.value, { x: 101, path: [] });
});

Deno.test("a stream that is shared at the top of a module is the same in each run", () => {
  for (const share of [rx.share(), rx.shareReplay(1)]) {
    const beat$ = rx.interval(500).pipe(share);
    const listening = () => begin(() => ({ seen: [collect(beat$), collect(beat$)] }));
    {
      using first = listening();
      first.step(45);
    }
    using second = listening(), third = listening();
    second.step(60);
    third.step(30);
    assert.deepEqual([second.state.seen, third.state.seen], [[[0, 1], [0, 1]], [[0], [0]]]);
  }
});

Deno.test("a shared stream that outside code has begun is live data for every run", () => {
  const feed$ = new rx.Subject(), latest$ = feed$.pipe(rx.shareReplay(1));
  latest$.subscribe();
  feed$.next(7);
  using run = begin(() => ({ seen: collect(latest$) }));
  assert.deepEqual(run.state.seen, [7]);
});
