package dev.augur.predictor.screen;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Link;
import dev.augur.predictor.conflict.Pattern;
import dev.augur.predictor.conflict.UnitFootprint;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What joins two units: their conflicts, and session order. Thread-safe. */
final class Links {
  /** Links between units with more pairs of touches than this are remembered. */
  private static final int COSTLY = 64;

  private static final int MOST_REMEMBERED = 2_000_000;

  private final List<Unit> units;
  private final Conflicts conflicts;
  private final Set<Pattern> ignored;
  private final Map<Long, Link> known = new ConcurrentHashMap<>();

  Links(List<Unit> units, Conflicts conflicts, Set<Pattern> ignored) {
    this.units = units;
    this.conflicts = conflicts;
    this.ignored = ignored;
  }

  Link between(int first, int second) {
    UnitFootprint one = conflicts.of(first);
    UnitFootprint other = conflicts.of(second);
    Supplier<Link> link = () -> Link.apartFrom(ignored, one, other, conflicts);
    boolean costly = (long) one.touches().size() * other.touches().size() > COSTLY;
    return costly && known.size() < MOST_REMEMBERED
        ? known.computeIfAbsent((long) first * units.size() + second, unused -> link.get())
        : link.get();
  }

  boolean isSessionOrdered(int earlier, int later) {
    return earlier < later
        && units.get(earlier).modelled()
        && Window.shareSession(units.get(earlier), units.get(later));
  }

  boolean mayOverlap(int one, int other) {
    return !isSessionOrdered(Math.min(one, other), Math.max(one, other));
  }
}
