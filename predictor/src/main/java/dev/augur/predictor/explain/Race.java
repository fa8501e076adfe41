package dev.augur.predictor.explain;

import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A violation, and one cycle that explains it. */
public final class Race {
  /** The most damage on the fewest assumptions comes first. */
  public static final Comparator<Race> CLEAREST_FIRST =
      Comparator.<Race, long[]>comparing(race -> race.obscurity, Arrays::compare)
          .thenComparing(race -> race.identity.parts().toString());

  private final Execution execution;
  private final List<Dependency> cycle;
  private final Ranking.Judgement judgement;
  private final RaceIdentity identity;
  private final long[] obscurity;
  private final CodeSites sites;

  Race(
      Execution execution,
      List<Dependency> cycle,
      Ranking.Judgement judgement,
      RaceIdentity identity,
      Doubts doubts,
      CodeSites sites) {
    this.execution = execution;
    this.cycle = cycle;
    this.judgement = judgement;
    this.identity = identity;
    this.sites = sites;
    // Two writes of different values show a loss better than two of the same.
    long idleWrites =
        cycle.stream()
            .filter(
                edge -> edge.subject() != null && move(edge.writer()).outcome().writes().isEmpty())
            .count();
    obscurity =
        new long[] {
          judgement.rank().ordinal(),
          isClosed() ? 0 : 1,
          judgement.isPossible() ? 0 : 1,
          Cycles.isMixed(cycle) ? 1 : 0,
          doubts.believable() ? 0 : 1,
          execution.units().size(),
          judgement.damage().isEmpty() ? 1 : 0,
          execution.window().assumptions().size(),
          execution.units().stream()
              .mapToInt(unit -> execution.window().units().get(unit).inferences().size())
              .sum(),
          cycle.stream().mapToInt(Dependency::weight).sum(),
          idleWrites,
          doubts.guessingUnits(),
          Cycles.weightOf(cycle),
          execution.moves().size(),
          doubts.switches()
        };
  }

  /**
   * What makes a whole execution harder to believe or to read.
   *
   * @param guessingUnits how many go on after a changed response
   * @param switches how often another unit takes over
   */
  record Doubts(boolean believable, long guessingUnits, long switches) {}

  public Execution execution() {
    return execution;
  }

  /**
   * It begins with a stale read if it has one. It is no closed path if the violation rests on a
   * write that is undone.
   */
  public List<Dependency> cycle() {
    return cycle;
  }

  public Rank rank() {
    return judgement.rank();
  }

  /** Its former fingerprints grow while the search goes on. */
  public CodeSite site() {
    return sites.of(this);
  }

  /** Of races with equal keys, only the clearest is worth keeping. */
  public Object key() {
    return List.of(identity.parts(), identity.variant());
  }

  public Move move(int index) {
    return execution.moves().get(index);
  }

  /** Whether the cycle leads through every unit of the execution. */
  public boolean needsAllUnits() {
    return cycle.size() == execution.units().size();
  }

  Ranking.Judgement judgement() {
    return judgement;
  }

  RaceIdentity identity() {
    return identity;
  }

  boolean isClosed() {
    return !cycle.isEmpty()
        && move(cycle.get(0).from()).unit() == move(cycle.get(cycle.size() - 1).to()).unit();
  }
}
