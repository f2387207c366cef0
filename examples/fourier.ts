// Twenty seconds that explain a Fourier series. For the video, run it with --out fourier.mp4.
import { ease, hsv, run, simulation } from "../mod.ts";

const title = "Fourier's circles";
const description = "Circles that turn on circles add up to a square wave.";
const options = { title, description, width: 960, height: 540, seconds: 20, background: "#10131f" };

const HUB = { x: -250, y: 20 }, SIZE = 110, WAVE_X = 20;

export const fourier = simulation(options, (sim) => {
  const circles: { speed: number; radius: number; colour: string }[] = [];
  const caption = { text: "", opacity: 0 }, wave = { length: 0 }, goal = { opacity: 0 };

  function* say(text: string) {
    yield sim.animate(caption, { opacity: 0 }, 0.3);
    caption.text = text;
    yield sim.animate(caption, { opacity: 1 }, 0.4);
  }

  function addCircle(seconds: number) {
    const speed = 2 * circles.length + 1;
    const circle = { speed, radius: 0, colour: hsv(0.52 + 0.11 * circles.length, 0.6, 1) };
    circles.push(circle);
    return sim.animate(circle, { radius: SIZE / speed }, seconds, ease.back);
  }

  sim.script(function* () {
    yield [say("A point goes round a circle."), addCircle(1), 2];
    yield [say("Its height is a sine wave."), sim.animate(wave, { length: 420 }, 2.5)];
    yield [say("Can circles make a square wave?"), sim.animate(goal, { opacity: 1 }, 1), 2.5];
    yield [say("Add one a third the size, three times as fast."), addCircle(1.5), 3];
    yield [say("Then a fifth the size, five times as fast."), addCircle(1.5), 3];
    yield say("Each odd number sharpens the corners.");
    while (circles.length < 20) yield addCircle(0.2);
    yield say("sin t + sin 3t / 3 + sin 5t / 5 + …");
  });

  /** The centre of each circle, and last the point that the smallest carries. */
  const jointsAt = (angle: number) => {
    const joints = [HUB];
    for (const { speed, radius } of circles) {
      const { x, y } = joints.at(-1)!;
      joints.push({
        x: x + radius * Math.cos(speed * angle),
        y: y + radius * Math.sin(speed * angle),
      });
    }
    return joints;
  };

  sim.view(sim.time$, (pen, time) => {
    const angle = 2 * time, joints = jointsAt(angle), tip = joints.at(-1)!;
    const graph = (heightAt: (angle: number) => number) =>
      Array.from(
        { length: wave.length },
        (_, x) => ({ x: WAVE_X + x, y: heightAt(angle - x / 40) }),
      );
    const square = graph((angle) => HUB.y + SIZE * Math.PI / 4 * Math.sign(Math.sin(angle)));
    pen.polyline(square, { stroke: "#59617e", lineWidth: 2, opacity: goal.opacity });
    pen.polyline(graph((angle) => jointsAt(angle).at(-1)!.y), { stroke: "gold", lineWidth: 3 });
    if (wave.length > 0) pen.line(tip.x, tip.y, WAVE_X, tip.y, "#59617e");
    circles.forEach(({ radius, colour }, n) => {
      pen.circle(joints[n].x, joints[n].y, radius, { stroke: colour, lineWidth: 1.5 });
    });
    pen.polyline(joints, { stroke: "white", lineWidth: 2 });
    pen.circle(tip.x, tip.y, 5, "gold");
    pen.text(caption.text, 0, -215, { size: 28, fill: "white", opacity: caption.opacity });
  });
  return { circles, caption };
});

if (import.meta.main) await run(fourier);
