import type { Damage } from "../damage.ts";
import type { Plan } from "./plan.ts";

/** Once this share of the cells is damaged, it is quicker to repaint them all. */
const FULL_REPAINT_SHARE = 0.6;

/**
 * Marks the cells where two plans differ. Entries that both plans have, in the same order, need no
 * repaint. Any such matching gives the right picture, so this finds one greedily, in near linear
 * time.
 */
export function markDifferences(old: Plan, next: Plan, damage: Damage): void {
  let oldEnd = old.length, nextEnd = next.length, i = 0, j = 0, misses = 0;
  while (oldEnd > 0 && nextEnd > 0 && old.same(oldEnd - 1, next, nextEnd - 1)) oldEnd--, nextEnd--;
  // With more differences than this, finding them all takes longer than repainting would.
  let differencesLeft = damage.cells.length + 2000;
  while (i < oldEnd && j < nextEnd) {
    if (old.same(i, next, j)) {
      i++, j++, misses = 0;
      continue;
    }
    if (damage.count > FULL_REPAINT_SHARE * damage.cells.length || differencesLeft-- === 0) {
      return damage.fill();
    }
    let removed = 1, inserted = 1;
    if (!(i + 1 < oldEnd && j + 1 < nextEnd && old.same(i + 1, next, j + 1))) {
      // Look further ahead only on the 1st, 2nd, 4th, 8th... miss in a row, to keep the time
      // linear.
      const far = (++misses & misses - 1) === 0 ? 2 * misses + 2 : 1;
      const horizon = Math.min(far, Math.max(oldEnd - i, nextEnd - j));
      const surplus = Math.abs((oldEnd - i) - (nextEnd - j));
      for (let step = 1; step <= horizon + 1; step++) {
        const gap = step <= horizon ? step : surplus;
        if (i + gap < oldEnd && old.same(i + gap, next, j)) removed = gap, inserted = 0;
        else if (j + gap < nextEnd && old.same(i, next, j + gap)) removed = 0, inserted = gap;
        else continue;
        break;
      }
    }
    old.mark(damage, i, i += removed);
    next.mark(damage, j, j += inserted);
  }
  old.mark(damage, i, oldEnd);
  next.mark(damage, j, nextEnd);
}
