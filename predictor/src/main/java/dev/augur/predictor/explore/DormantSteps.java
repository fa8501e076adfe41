package dev.augur.predictor.explore;

import dev.augur.predictor.conflict.Hashes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The steps of a unit that could conflict, but have not in any schedule so far: plain reads, and
 * statements whose locks and writes their transaction keeps to itself.
 *
 * <p>Such a step might as well run later, just before its successor, if it is shown the same rows
 * there and need not wait. So it is no place to pause until one of those fails. Then it wakes, and
 * the search is repeated.
 */
final class DormantSteps {
  private final BitSet dormant = new BitSet();
  private final BitSet locking = new BitSet();

  /** What a step was first shown, by its position and all that its unit had seen before. */
  private final Map<Long, Long> firstViews = new HashMap<>();

  private final boolean seeksDeadlocks;
  private int woken;

  /** Deadlocks are sought only between two units, and need pauses that no race does. */
  DormantSteps(boolean seeksDeadlocks) {
    this.seeksDeadlocks = seeksDeadlocks;
  }

  void addRead(int position) {
    dormant.set(position);
  }

  void addLocking(int position) {
    dormant.set(position);
    locking.set(position, seeksDeadlocks);
  }

  /** The unit must pause once with all its locks, or nobody would be seen to wait for them. */
  void addRelease(int position) {
    int last = locking.previousSetBit(position);
    if (last >= 0) {
      dormant.clear(last);
    }
  }

  boolean contains(int position) {
    return dormant.get(position);
  }

  /** {@code view} is a hash of what the step has just been shown, and {@code past} of the rest. */
  void noteView(int position, long past, long view) {
    if (dormant.get(position)) {
      Long first = firstViews.putIfAbsent(Hashes.mix(past, position), view);
      if (first != null && first != view) {
        wake(position);
      }
    }
  }

  /** A deadlock needs the unit to hold its earlier locks without this one. */
  void noteWait(int position) {
    wake(position);
    wake(locking.previousSetBit(position - 1));
  }

  private void wake(int position) {
    if (position >= 0 && dormant.get(position)) {
      dormant.clear(position);
      woken++;
    }
  }

  /** How many have become places to pause. */
  int woken() {
    return woken;
  }
}
