/**
 * A 2 × 2 matrix that keeps areas, for what a turn and a scale cannot do: mirror, stretch or shear.
 */
export class Stretch {
  #key: string | undefined;

  /** It takes `x`, `y` to `xx * x + xy * y`, `yx * x + yy * y`. */
  constructor(readonly xx: number, readonly xy: number, readonly yx: number, readonly yy: number) {}

  /** A string that equal stretches share. */
  get key(): string {
    return this.#key ??= `${this.xx} ${this.xy} ${this.yx} ${this.yy}`;
  }

  /** Whether the axes stay level and upright. */
  get straight(): boolean {
    return this.xy === 0 && this.yx === 0;
  }

  get inverse(): Stretch {
    const { xx, xy, yx, yy } = this, sign = Math.sign(xx * yy - xy * yx);
    return new Stretch(sign * yy, -sign * xy, -sign * yx, sign * xx);
  }

  /** This stretch in a space whose y axis is flipped. */
  get flipped(): Stretch {
    return this.straight ? this : new Stretch(this.xx, -this.xy, -this.yx, this.yy);
  }

  /** The nearest stretch that only turns and mirrors. */
  get rigid(): Stretch {
    const { xx, xy, yx, yy } = this, sign = Math.sign(xx * yy - xy * yx);
    const c = xx + sign * yy, s = yx - sign * xy, length = Math.sqrt(c * c + s * s);
    return new Stretch(c / length, -sign * s / length, s / length, sign * c / length);
  }

  /** The product of applying `first`, then a turn by `angle`, and then this stretch. */
  after(angle: number, first: Stretch = EVEN): Stretch {
    return this.#times(angle === 0 ? first : turnBy(angle).#times(first));
  }

  #times(other: Stretch): Stretch {
    const { xx, xy, yx, yy } = this;
    return other === EVEN ? this : new Stretch(
      xx * other.xx + xy * other.yx,
      xx * other.xy + xy * other.yy,
      yx * other.xx + yy * other.yx,
      yx * other.xy + yy * other.yy,
    );
  }
}

function turnBy(angle: number): Stretch {
  const cos = Math.cos(angle), sin = Math.sin(angle);
  return new Stretch(cos, -sin, sin, cos);
}

/** The stretch that changes nothing. */
export const EVEN: Stretch = new Stretch(1, 0, 0, 1);

const MIRRORS = [
  undefined,
  new Stretch(-1, 0, 0, 1),
  new Stretch(1, 0, 0, -1),
  new Stretch(-1, 0, 0, -1),
];

/** The stretch that mirrors the given axes, or undefined for neither. */
export function mirror(x: boolean, y: boolean): Stretch | undefined {
  return MIRRORS[Number(x) + 2 * Number(y)];
}
