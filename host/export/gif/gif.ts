import { GIFEncoder } from "../../../deps/gifenc.ts";
import { pixelRenderer } from "../../../view/render/renderers.ts";
import { skia } from "../../../platform/skia.ts";
import { DeltaQueue } from "./delta_queue.ts";
import { type Delta, UNCHANGED } from "./deltas.ts";
import type { Sink, SinkOptions } from "../sink.ts";

// Delays are in hundredths of a second. Browsers play a shorter one than this slowly.
const MIN_DELAY = 2, MAX_DELAY = 0xffff;

// Byte offsets: of the global palette in the file, and of a frame's position within that frame.
const PALETTE_OFFSET = 13, POSITION_OFFSET = 9;

const TRAILER = Uint8Array.of(0x3b), LEAVE_IN_PLACE = 1;

const EMPTY_DELTA: Delta = {
  x: 0,
  y: 0,
  width: 1,
  height: 1,
  indexes: Uint8Array.of(0),
  colours: [UNCHANGED],
};

const channels = (
  colour: number,
): number[] => [colour & 255, colour >> 8 & 255, colour >> 16 & 255];

function renumbered(indexes: Uint8Array, numbers: number[]): Uint8Array {
  const result = new Uint8Array(indexes.length), table = Uint8Array.from(numbers);
  for (let at = 0; at < indexes.length; at++) result[at] = table[indexes[at]];
  return result;
}

/** Encodes deltas as GIF frames. To save bytes, they share the global palette while it has room. */
class DeltaEncoder {
  readonly #encoder = GIFEncoder({ auto: false });
  readonly #shared = new Map<number, number>();

  /** The global palette, to be written over the blank one once the last delta has been encoded. */
  get palette(): Uint8Array {
    return Uint8Array.from([...this.#shared.keys()].flatMap(channels));
  }

  /** A delta's bytes, valid until the next call. The first delta brings the file's header. */
  encode({ x, y, width, height, indexes, colours }: Delta, delay: number): Uint8Array {
    const encoder = this.#encoder, shared = this.#shared, first = shared.size === 0;
    const fresh = colours.filter((colour) => !shared.has(colour));
    const shares = shared.size + fresh.length <= 256;
    for (const colour of shares ? fresh : []) shared.set(colour, shared.size);
    const numbers = colours.map((colour, n) => shares ? shared.get(colour)! : n);
    const ownPalette = shares ? null : colours.map(channels);
    const transparentIndex = numbers[colours.indexOf(UNCHANGED)] ?? -1;
    encoder.reset();
    if (first) encoder.writeHeader();
    encoder.writeFrame(shares ? renumbered(indexes, numbers) : indexes, width, height, {
      first,
      palette: first ? new Array(256).fill([0, 0, 0]) : ownPalette,
      delay: 10 * delay,
      dispose: LEAVE_IN_PLACE,
      transparent: true,
      transparentIndex,
      colorDepth: first ? 8 : Math.max(2, 32 - Math.clz32(Math.max(...numbers))),
    });
    const bytes = encoder.bytesView();
    // gifenc puts every frame at the top left.
    if (!first) bytes.set([x & 255, x >> 8, y & 255, y >> 8], POSITION_OFFSET);
    return bytes;
  }
}

/** A looping GIF. A frame that changes nothing makes the one before it last longer. */
export function gif({ run, staged, path, fps, scale }: SinkOptions): Sink {
  const painter = pixelRenderer(skia, run.stage, scale, "opaque");
  const encoder = new DeltaEncoder();
  const file = staged.open(path);
  // A delta is written when the next one comes, since only then is its duration known.
  let waiting: Delta | undefined, since = 0, frames = 0;
  const showUntil = (time: number): void => {
    let delta = waiting!, left = Math.max(MIN_DELAY, time - since);
    for (; left > MAX_DELAY; left -= MAX_DELAY - MIN_DELAY, delta = EMPTY_DELTA) {
      file.append(encoder.encode(delta, MAX_DELAY - MIN_DELAY));
    }
    file.append(encoder.encode(delta, left));
    since = time;
  };
  /** The start time of each frame that is still in the queue, in hundredths of a second. */
  const times: number[] = [];
  const queue = new DeltaQueue(painter.frame, (delta) => {
    const time = times.shift()!;
    if (!delta) return;
    if (waiting) showUntil(time);
    waiting = delta;
  });
  return {
    async frame() {
      const time = Math.round(100 * frames++ / fps);
      if (!painter.paint()) return;
      times.push(time);
      await queue.add(painter.damage.areas());
    },
    async finish(seconds) {
      await queue.finish();
      showUntil(Math.round(100 * seconds));
      file.append(TRAILER);
      file.overwrite(PALETTE_OFFSET, encoder.palette);
    },
    close: () => queue[Symbol.dispose](),
  };
}
