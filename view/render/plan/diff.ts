import type { Damage } from "../damage.ts";
import type { Plan } from "./plan.ts";

/** Past this share of the cells, it is quicker to repaint them all than to pick. */
const MOSTLY = 0.6;

/**
 * Marks where two plans differ. Entries that are matched, in order, need no repaint. Any matching
 * gives a right picture, so this takes the first that it finds, in near linear time.
 */
export function markDifferences(old: Plan, next: Plan, damage: Damage): void {
  let oldEnd = old.length, nextEnd = next.length, i = 0, j = 0, misses = 0;
  while (oldEnd > 0 && nextEnd > 0 && old.same(oldEnd - 1, next, nextEnd - 1)) oldEnd--, nextEnd--;
  // With more differences than this, finding them all takes longer than repainting would.
  let patience = damage.cells.length + 2000;
  while (i < oldEnd && j < nextEnd) {
    if (old.same(i, next, j)) {
      i++, j++, misses = 0;
      continue;
    }
    if (damage.count > MOSTLY * damage.cells.length || patience-- === 0) return damage.fill();
    let removed = 1, inserted = 1;
    if (!(i + 1 < oldEnd && j + 1 < nextEnd && old.same(i + 1, next, j + 1))) {
      // The 1st, 2nd, 4th, 8th... miss in a row each look twice as far ahead as the last.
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
