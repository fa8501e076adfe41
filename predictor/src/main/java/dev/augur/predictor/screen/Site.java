package dev.augur.predictor.screen;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Sets of units that could form a cycle through the same code sites. It keeps the few that ran
 * closest together, and the few that stand at the most marked {@link Turns turns}.
 */
public final class Site {
  private static final Comparator<List<Integer>> CLOSEST_FIRST =
      Comparator.<List<Integer>>comparingInt(units -> units.get(units.size() - 1) - units.get(0))
          .thenComparing(Site::compareInOrder);

  private static final Comparator<AtTurn> MOST_MARKED_FIRST =
      Comparator.comparingInt(AtTurn::weight)
          .reversed()
          .thenComparing(AtTurn::units, CLOSEST_FIRST);

  /** Some instances turn out not to conflict, so more are kept than are searched. */
  private static final int SPARES = 6;

  /** Not every turn of a unit concerns this site. */
  private static final int SPARES_AT_TURNS = 2;

  static final Comparator<Site> ORDER =
      Comparator.<Site, List<Integer>>comparing(site -> site.closest.first(), CLOSEST_FIRST)
          .thenComparingLong(site -> site.signature);

  private final long signature;
  private final boolean hazardsOnly;
  private final long wanted;
  private final NavigableSet<List<Integer>> closest = new TreeSet<>(CLOSEST_FIRST);
  private final NavigableSet<AtTurn> atTurns = new TreeSet<>(MOST_MARKED_FIRST);
  private boolean sampled;

  private record AtTurn(List<Integer> units, int weight) {}

  Site(long signature, boolean hazardsOnly, int wanted) {
    this.signature = signature;
    this.hazardsOnly = hazardsOnly;
    this.wanted = wanted;
  }

  /**
   * @param units in order. A unit that races its twin stands alone
   * @param turn the weight of the most marked turn among them, or 0
   */
  synchronized void add(List<Integer> units, int turn) {
    if (closest.add(units) && closest.size() > SPARES * wanted) {
      closest.pollLast();
      sampled = true;
    }
    if (turn > 0
        && !hazardsOnly
        && atTurns.add(new AtTurn(units, turn))
        && atTurns.size() > SPARES_AT_TURNS * wanted) {
      atTurns.pollLast();
    }
  }

  /** For two units, the signature of their {@link Link}. */
  public long signature() {
    return signature;
  }

  /** Whether its units cannot form a cycle, but may deadlock. */
  public boolean hazardsOnly() {
    return hazardsOnly;
  }

  public boolean isOfTwins() {
    return closest.first().size() == 1;
  }

  /** Closest first. */
  public List<List<Integer>> instances() {
    return List.copyOf(closest);
  }

  /** Those with a unit after which the recorded answers or paths change, most marked first. */
  public List<List<Integer>> instancesAtTurns() {
    return atTurns.stream().map(AtTurn::units).toList();
  }

  /** Whether it has more instances than it keeps. */
  public boolean isSampled() {
    return sampled;
  }

  private static int compareInOrder(List<Integer> some, List<Integer> others) {
    int order = 0;
    for (int at = 0; order == 0 && at < Math.min(some.size(), others.size()); at++) {
      order = some.get(at).compareTo(others.get(at));
    }
    return order != 0 ? order : some.size() - others.size();
  }
}
