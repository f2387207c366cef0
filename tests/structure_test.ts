import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { record, replay, simulation, start } from "../mod.ts";
import { commandTest, deno, root } from "./support/system.ts";

/**
 * Each part may import itself and those before it. A file belongs to the longest name that its
 * path begins with.
 */
const ORDER = [
  "deps/",
  "errors/",
  "math/portable/",
  "scheduler/",
  "math/",
  "model/",
  "input/",
  "measure/",
  "sound/",
  "view/graphics.ts",
  "view/list/",
  "view/draw/",
  "view/camera/",
  "view/views/",
  "view/render/",
  "view/render/geometry/",
  "view/render/canvas/",
  "view/render/sprites/",
  "view/render/plan/",
  "view/render/raster/",
  "view/render/film/",
  "view/render/painter.ts",
  "view/render/gpu/",
  "view/render/vector/",
  "view/render/renderers.ts",
  "view/",
  "platform/",
  "simulation.ts",
  "run.ts",
  "wiring.ts",
  "instance.ts",
  "host/files.ts",
  "host/length.ts",
  "host/csv/",
  "host/recording/",
  "host/live/",
  "host/session.ts",
  "host/cli/",
  "host/window/",
  "host/web/",
  "host/web/build/",
  "host/web/server/",
  "host/page/dom/",
  "host/page/history/",
  "host/page/screen/",
  "host/page/input/",
  "host/page/player/",
  "host/page/panel/",
  "host/page/inspector/",
  "host/page/editing/",
  "host/page/",
  "host/export/sink.ts",
  "host/export/sound/",
  "host/export/gif/",
  "host/export/video/",
  "host/export/vector/",
  "host/export/",
  "host/sweep/plan/",
  "host/sweep/results/",
  "host/sweep/workers/",
  "host/sweep/analysis/",
  "host/sweep/",
  "host/cli/command.ts",
  "host/entry.ts",
  "mod.ts",
];
const partOf = (file) =>
  ORDER.filter((part) => file.startsWith(part)).sort((a, b) => b.length - a.length)[0];
const rank = (file) => ORDER.indexOf(partOf(file));

const sources = [...new Set(ORDER.map((part) => part.split("/")[0]))].flatMap((part) =>
  part.endsWith(".ts")
    ? part
    : readdirSync(join(root, part), { recursive: true }).map((file) => join(part, file))
).filter((file) => /\.[jt]s$/.test(file));
const codeOf = (file) =>
  Deno.readTextFileSync(join(root, file)).replace(/\/\*[^]*?\*\/|(^|\s)\/\/.*/g, "");

/** What a file imports, types and lazy imports included. */
const importsOf = (file) =>
  [...codeOf(file).matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, target]) =>
    target.startsWith(".") ? normalize(join(dirname(file), target)) : target
  );

Deno.test("imports point one way, and each package is named in deps alone", () => {
  for (const file of sources) {
    for (const target of importsOf(file)) {
      const allowed = target.startsWith("npm:")
        ? file.startsWith("deps/")
        : target.startsWith("node:")
        ? /^(host|platform)\//.test(file)
        : rank(target) <= rank(file);
      assert.ok(allowed, `${file} imports ${target}`);
    }
  }
});

Deno.test("no imports run in a circle, those of types included", () => {
  const checked = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path, file].join(" imports "));
    if (checked.has(file) || !sources.includes(file)) return;
    for (const target of importsOf(file)) visit(target, [...path, file]);
    checked.add(file);
  };
  for (const file of sources) visit(file, []);
});

Deno.test("nothing outside view knows a painter: hosts get a renderer from one place", () => {
  for (const file of sources.filter((file) => !file.startsWith("view/"))) {
    const inner = importsOf(file).filter((target) =>
      /^view\/render\/(geometry|sprites|plan|raster|film|.*painter)/.test(target)
    );
    const allowed = file === "platform/blend_threads.ts" ? ["view/render/raster/band.ts"] : [];
    assert.deepEqual(inner, allowed, file);
  }
});

Deno.test("hosts see a run as a Run: not its class, its clock or its world", () => {
  for (const file of sources.filter((file) => file.startsWith("host/"))) {
    assert.doesNotMatch(codeOf(file), /\bEngine\b|wiring\.ts|\w\.(clock|world)\b/, file);
  }
});

Deno.test("start and replay give users only what is documented", () => {
  const namesOf = (object) => {
    assert.equal(Object.getPrototypeOf(object), Object.prototype);
    return Object.getOwnPropertyNames(object).sort().join(" ");
  };
  const program = simulation({}, () => {});
  using instance = start(program);
  const recording = record(instance);
  using again = replay(program, recording.text());
  const names = "dispose frame input measures seed sounds state stats step stopped";
  assert.equal(namesOf(instance), names);
  assert.equal(namesOf(again), names.replace("input", "input length"));
  assert.equal(namesOf(recording), "text");
  assert.equal(
    namesOf(instance.input),
    "blur keyDown keyUp pointerDown pointerMove pointerUp set type wheel",
  );
});

Deno.test("only hosts and the platform touch Deno, the DOM or skia-canvas", () => {
  const outside = /^(host|deps|platform)\/|^view\/graphics\.ts/;
  for (const file of sources.filter((file) => !outside.test(file))) {
    assert.doesNotMatch(
      // How long a draw takes decides whether a hint is given, and nothing else.
      codeOf(file).replace(file === "view/views/hints.ts" ? /performance\.now/g : "", ""),
      /\b(Deno|document|window|navigator|process|performance)\.|skia_canvas|Math\.random/,
      file,
    );
  }
});

Deno.test("the public names are these", async () => {
  const values =
    "bounce clamp collide ease gradient hsv integrate lerp loadFont loadImage loadSound mix overlaps readTable record replay run rx save shape simulation slide start sweep tone";
  assert.equal(Object.keys(await import("../mod.ts")).join(" "), values);
  const types = [...codeOf("mod.ts").matchAll(/export type \{([^}]*)\}/g)].flatMap(([, names]) =>
    names.match(/\w+/g)
  );
  assert.deepEqual(
    types.sort(),
    `Agent Agents AgentsOptions Align ArrowStyle AxesOptions
    Ball Baseline Bitmap Blend BounceOptions Box
    Button ButtonOptions Camera CameraLimits CameraState Changing Chart Circle CollideOptions
    Colour Drag DragOptions Draggable Dragging Ease Effects Flips FollowOptions Font ForEach
    Frame Gradient Grid GridAgents GridAgentsOptions GridOptions GridStyle Group Hit Image
    ImageOptions ImageStyle Input Instance IntegrateOptions JointRule Keys Label Length LineStyle Link
    Mark MeasureOptions Model ModelOptions MovingBox Neighbourhood Network NetworkOptions Noise
    Numbers Obstacle Order Param ParamOptions Pen PixelColour PlayOptions Played PlotOptions
    Point Pointer PointerSpot Population Pose Random Rates Recording RectStyle Replay Resource
    RunOptions RunSettings SaveOptions Scalar ScatterStyle Scene Shape Sim Simulation SimulationOptions
    SlideOptions Sound StampStyle StartOptions Stats StepOptions Steps Style Summary
    SweepOptions SweepRow TableRow TakeOptions Tally TallyOptions Target Task TextStyle Tick
    TileStyle ToneOptions Turtle TurtleOptions Update View ViewOptions Wait WayOptions`
      .split(
        /\s+/,
      ),
  );
});

commandTest("every public name is documented, and the package could be published", async () => {
  // The types are for `deno task check`.
  for (const args of ["doc --lint mod.ts", "publish --dry-run --allow-dirty --no-check"]) {
    const { code, err } = await deno(args.split(" "), { cwd: root });
    assert.equal(code, 0, err);
  }
});
