import { unknown } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";

/** For each of our names, what Python's turtle and Logo call it. */
const OTHER_NAMES = {
  forward: "fd",
  back: "bk backward backwards",
  left: "lt turnleft",
  right: "rt turnright",
  face: "seth setheading",
  goTo: "home setpos setposition setx sety moveto",
  penUp: "pu up",
  penDown: "pd down",
  colour: "color pencolor",
  width: "pensize",
  x: "xcor pos position",
  y: "ycor",
  hide: "ht hideturtle",
  show: "st showturtle",
  "fill(colour, () => { … })": "beginfill endfill fillcolor",
};

function refuse(name: string, known: string[]): never {
  const plain = name.toLowerCase().replaceAll("_", "");
  const ours = Object.entries(OTHER_NAMES).find(([, theirs]) => theirs.split(" ").includes(plain));
  throw mistake("turtle", ours ? `here, ${name} is ${ours[0]}.` : unknown("order", name, known));
}

/** Wraps a turtle, so that misspelling an order or assigning to one gives a helpful error. */
export function withNameHints<T extends object>(turtle: T): T {
  return new Proxy(turtle, {
    get(_, name) {
      // `await`, `JSON.stringify` and the console probe any object for these names.
      if (name in turtle || typeof name === "symbol" || /^(then|toJSON|length|size)$/.test(name)) {
        return Reflect.get(turtle, name);
      }
      refuse(name, Object.keys(turtle));
    },
    set(_, name: string) {
      if (!(name in turtle)) refuse(name, Object.keys(turtle));
      const order = name === "heading" ? "face" : name.length === 1 ? "goTo" : name;
      throw mistake("turtle", `${name} cannot be set with =. Write turtle.${order}(…).`);
    },
  });
}
