package dev.augur.predictor.explore;

import dev.augur.predictor.window.Execution;
import java.util.ArrayList;
import java.util.List;

/**
 * The violations of one window. Past a number, more only repeat its code sites. But those that
 * leave wrong rows have a number of their own, so that harmless ones cannot crowd them out.
 */
final class Violations {
  private static final int MOST = 48;

  /** Two long requests have this many split schedules, and each may show another race. */
  private static final int MOST_OF_PAIR = 400;

  private final int most;
  private final SerialEndings endings;
  private final List<Execution> kept = new ArrayList<>();
  private int beyondMost;
  private int handedOut;
  private boolean unlimited;

  Violations(int units, SerialEndings endings) {
    most = units == 2 ? MOST_OF_PAIR : MOST;
    this.endings = endings;
  }

  void keepAll() {
    unlimited = true;
  }

  void add(Execution violation) {
    boolean hasRoom = unlimited || kept.size() < most;
    beyondMost += hasRoom ? 0 : 1;
    if (hasRoom || endings.aftermathOf(violation).leavesWrongRows()) {
      kept.add(violation);
    }
  }

  boolean isEmpty() {
    return kept.isEmpty();
  }

  /** Whether searching on is needless. */
  boolean areEnough() {
    return !unlimited && (kept.size() >= most + MOST || beyondMost >= 2 * most);
  }

  /** Those that have not been asked for yet. */
  List<Execution> takeNew() {
    List<Execution> fresh = List.copyOf(kept.subList(handedOut, kept.size()));
    handedOut = kept.size();
    return fresh;
  }
}
