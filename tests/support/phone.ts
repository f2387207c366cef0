import { openTab } from "./browser.ts";

/** A page on a phone, with as many fingers as a test needs. */
export async function openPhone(url, viewport = { width: 390, height: 750 }) {
  const page = await openTab(url, { viewport, hasTouch: true, isMobile: true });
  await page.reaches(1);
  const session = await page.context().newCDPSession(page);
  const send = (type, points) => {
    const touchPoints = points.map((point, id) => ({ id, ...point }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  const placeIn = async (locator, across = 0.5, down = 0.5) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + across * width, y: y + down * height };
  };
  const keypad = page.getByRole("group", { name: "Keys" });
  return Object.assign(page, {
    /** Each takes the places of all fingers that are down. */
    press: (...points) => send("touchStart", points),
    drag: (...points) => send("touchMove", points),
    lift: () => send("touchEnd", []),
    /** The last finger taps, while the others stay down. */
    async tapWith(...points) {
      await send("touchStart", points);
      await send("touchEnd", [{ ...points.at(-1), id: points.length - 1 }]);
    },
    key: (name) => placeIn(keypad.getByRole("button", { name, exact: true })),
    /** A place in the picture, given as fractions of its size. */
    spot: (across, down) => placeIn(page.locator(".screen canvas").first(), across, down),
    async keys() {
      await keypad.waitFor();
      return (await keypad.getByRole("button").allTextContents()).join(" ");
    },
  });
}
