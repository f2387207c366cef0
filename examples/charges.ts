import { integrate, overlaps, type Point, run, simulation } from "../mod.ts";

const title = "Charges";
const description = "Drag the charges, and the ring that the probe goes round. " +
  "Field lines cross the equipotentials at right angles.";
const options = { title, description, width: 920, height: 600, background: "#fbfaf7" };

/** Coulomb's constant, in volt metres for each nanocoulomb. */
const K = 8.988;
const VOLTS = [-16, -12, -8, -6, -4, -2, -1, 0, 1, 2, 4, 6, 8, 12, 16];
const BENCH = { x: 0, y: 0, width: 9.4, height: 9.4 };
const RED = "#d6403a", BLUE = "#1f77d0", GREEN = "#1b8a5a", INK = "#2b3440";

const charge = (q: number, x: number, y: number) => ({ q, x, y, radius: 0.28 });

export const charges = simulation(options, (sim) => {
  const charges$ = sim.model([charge(2, -1.5, 1), charge(-1, 2, 1.5), charge(-1, 1, -2)]);
  const ring$ = sim.model({ x: -2, y: -2, radius: 1 });

  function potential(x: number, y: number) {
    let volts = 0;
    for (const each of charges$.value) volts += K * each.q / Math.hypot(x - each.x, y - each.y);
    return volts;
  }

  /** Which way the field points, as a step of length 1. */
  function direction(at: Point) {
    let x = 0, y = 0;
    for (const each of charges$.value) {
      const dx = at.x - each.x, dy = at.y - each.y, strength = each.q / Math.hypot(dx, dy) ** 3;
      x += strength * dx;
      y += strength * dy;
    }
    const length = Math.hypot(x, y) || 1;
    return { x: x / length, y: y / length };
  }

  /** Follows the field, or with a `step` below 0 goes against it, until it meets a charge. */
  function fieldLine(from: Point, step: number) {
    const at = { ...from }, points = [from];
    while (points.length < 400 && Math.hypot(at.x, at.y) < 9) {
      integrate(at, direction, step);
      points.push({ ...at });
      if (charges$.value.some((each) => each.q * step < 0 && overlaps(each, at))) {
        return { points, ends: true };
      }
    }
    return { points, ends: false };
  }

  const probe = () => {
    const { x, y, radius } = ring$.value;
    return { x: x + radius * Math.cos(sim.now), y: y + radius * Math.sin(sim.now) };
  };
  sim.measure("potential", () => potential(probe().x, probe().y), { unit: "V" });
  const chart = sim.plot("At the probe", { y: "potential", colours: [GREEN] });

  sim.drag(() => [ring$.value, ...charges$.value], { inside: BENCH });

  sim.camera.next({ x: 8 / 3, y: 0, zoom: 60 });
  sim.view(ring$, (pen, { x, y, radius }) => {
    pen.circle(x, y, radius, { fill: `${GREEN}18`, stroke: GREEN, dash: ["4px"] });
    pen.circle(probe().x, probe().y, "7px", { fill: GREEN, stroke: "white", lineWidth: "2px" });
  });
  sim.view(charges$, (pen, all) => {
    for (const { q, x, y } of all) pen.glow(x, y, 2.5 * Math.abs(q), `${q > 0 ? RED : BLUE}50`);
    pen.axes(BENCH, { x: "x (m)", y: "y (m)", lines: true, colour: "#66707c" });
    pen.contours(potential, VOLTS, (volts) => volts > 0 ? RED : volts < 0 ? BLUE : "#999");
    for (const { q, x, y, radius } of all) {
      for (let n = 0, lines = 8 * Math.abs(q); n < lines; n++) {
        const angle = 2 * Math.PI * (n + 0.5) / lines;
        const from = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
        const { points, ends } = fieldLine(from, 0.08 * Math.sign(q));
        // A line between two charges is drawn once, from the positive one.
        if (q < 0 && ends) continue;
        pen.polyline(points, { stroke: INK, lineWidth: "1.3px" });
        if (points.length > 16) {
          pen.arrow(points[15 - Math.sign(q)], points[15 + Math.sign(q)], INK);
        }
      }
    }
    for (const { q, x, y, radius } of all) {
      pen.circle(x, y, radius, { fill: q > 0 ? RED : BLUE, stroke: "white", lineWidth: "2px" });
      pen.text(q > 0 ? `+${q}` : `−${-q}`, x, y, { fill: "white", font: "bold sans-serif" });
    }
  });
  sim.view((pen) => {
    pen.rect(760, 300, 320, 600, "#eceae3");
    pen.plot(chart, { x: 760, y: 160, width: 290, height: 280 }, INK);
    const key =
      "Charges are in nanocoulombs. The red lines are at 1, 2, 4, 6, 8, 12 and 16 volts, " +
      "and the blue ones as far below 0.";
    pen.text(key, 620, 330, { fill: INK, size: 15, width: 280, align: "left", baseline: "top" });
  }, { space: "screen" });

  const add = (q: number) => () =>
    charges$.value.push(charge(q, sim.random.float(-4, 4), sim.random.float(-4, 4)));
  sim.button("Add +1", { x: 686, y: 480, width: 132, height: 52 }, { fill: RED }).subscribe(add(1));
  sim.button("Add −1", { x: 834, y: 480, width: 132, height: 52 }, { fill: BLUE }).subscribe(
    add(-1),
  );
  sim.button("Reset", { x: 760, y: 548, width: 280, height: 52 }, { fill: INK, key: "KeyR" })
    .subscribe(() => {
      charges$.reset();
      ring$.reset();
      chart.clear();
    });
  return { charges$, ring$ };
});

if (import.meta.main) await run(charges);
