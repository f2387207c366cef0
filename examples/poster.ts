// Print it with --out poster.pdf, --out poster.svg, or --out poster.png --scale 8.
import { gradient, loadFont, mix, type Pen, run, simulation } from "../mod.ts";

const title = "Poster";
const description = "A poster for a night walk: a moon over hills, seen through a round window.";

// The whole of Abril Fatface, by TypeTogether, packed as WOFF2: see abril_fatface_licence.txt.
const font = await loadFont(new URL("abril_fatface.woff2", import.meta.url));

const night = "#10143a", cream = "#fdf0d5", gold = "#ffc857", rose = "#e8618c";
const porthole = { x: 0, y: 95, radius: 190 };
const moon = { x: 62, y: 160, radius: 46 };

export const poster = simulation({
  title,
  description,
  width: 500,
  height: 700,
  background: gradient({ x: 0, y: 350 }, { x: 0, y: -350 }, [night, "#2b1650"]),
}, (sim) => {
  const { noise, random } = sim;

  function sky(pen: Pen) {
    const dusk = gradient({ x: 0, y: 285 }, { x: 0, y: 30 }, ["#1d2671", "#7b3f9e", rose, gold]);
    pen.rect(0, 95, 400, 400, dusk);
    for (let star = 0; star < 70; star++) {
      pen.circle(random.float(-190, 190), random.float(150, 285), random.float(0.4, 1.3), cream);
    }
    const halo = { ...moon, radius: 3 * moon.radius };
    pen.circle(
      halo.x,
      halo.y,
      halo.radius,
      gradient(halo, ["#fdf0d599", "#fdf0d520", "transparent"]),
    );
    pen.circle(moon.x, moon.y, moon.radius, cream);
  }

  /** `nearness` is 0 for the furthest ridge and 1 for the nearest. */
  function ridge(pen: Pen, nearness: number) {
    const level = 75 - 115 * nearness, crest = [];
    for (let x = -200; x <= 200; x += 2) {
      const hills = 22 * noise(x / 190, 9 * nearness), rocks = 3 * noise(x / 35, 9 * nearness);
      crest.push({ x, y: level + hills + rocks });
    }
    const colour = mix("#a8488f", "#0b0c2a", nearness),
      mist = mix(colour, rose, 0.5 - nearness / 3);
    const fill = gradient({ x: 0, y: level }, { x: 0, y: level - 70 }, [colour, mist]);
    pen.polygon([...crest, { x: 200, y: -100 }, { x: -200, y: -100 }], fill);
  }

  function glowworms(pen: Pen) {
    for (let worm = 0; worm < 26; worm++) {
      const x = random.normal(0, 75), y = random.normal(-35, 26), size = random.float(0.6, 1.4);
      pen.glow(x, y, 13 * size, "#d7ff5e99");
      pen.circle(x, y, 1.5 * size, "#f4ffc4");
    }
  }

  sim.view((pen) => {
    pen.group({ clip: porthole }, () => {
      sky(pen);
      for (const nearness of [0, 0.3, 0.65, 1]) ridge(pen, nearness);
      glowworms(pen);
    });
    const { x, y, radius } = porthole;
    pen.circle(x, y, radius, { stroke: gold, lineWidth: 2 });
    pen.circle(x, y, radius + 12, {
      stroke: gold,
      lineWidth: 2.5,
      dash: [0, Math.PI * (radius + 12) / 60],
    });
    pen.rect(0, 0, 468, 668, { stroke: gold, corner: 14, opacity: 0.5 });

    const sunset = gradient({ x: -200, y: 0 }, { x: 200, y: 0 }, [gold, rose]);
    pen.text("Night Walk", 0, -175, { font, size: 76, fill: sunset });
    const invitation =
      "Follow the glowworms up the hill, and watch the full moon rise over the valley";
    pen.text(invitation, 0, -247, { font, size: 18, width: 350, fill: cream });
    pen.text("21 June · at dusk · the old bridge", 0, -303, { font, size: 14, fill: gold });
  });
});

if (import.meta.main) await run(poster);
