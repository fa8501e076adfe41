package dev.augur.predictor.explore;

import java.util.BitSet;

/**
 * The plain reads of a unit that could conflict, but have been shown the same rows in every
 * schedule so far. Pausing after such a read gives what pausing before it gave, as nobody else
 * notices it. So it is no place to pause until it is shown other rows, and then the search is
 * repeated.
 */
final class DormantReads {
  private final BitSet dormant = new BitSet();
  private final BitSet seen = new BitSet();
  private final long[] firstViews;
  private int woken;

  DormantReads(int steps) {
    firstViews = new long[steps];
  }

  void add(int position) {
    dormant.set(position);
  }

  boolean contains(int position) {
    return dormant.get(position);
  }

  /** {@code view} is a hash of what the step has just been shown. */
  void note(int position, long view) {
    if (!dormant.get(position)) {
      return;
    }
    if (!seen.get(position)) {
      seen.set(position);
      firstViews[position] = view;
    } else if (firstViews[position] != view) {
      dormant.clear(position);
      woken++;
    }
  }

  /** How many have become places to pause. */
  int woken() {
    return woken;
  }
}
