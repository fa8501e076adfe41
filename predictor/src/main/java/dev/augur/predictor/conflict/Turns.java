package dev.augur.predictor.conflict;

import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The units after which a query's answer, or the path that follows it, changes: the buyer of the
 * last item, the request that fills a quota. A check lets two through only there, so those
 * instances are searched besides the closest.
 */
public final class Turns {
  /** Of one code site, so many turns are kept: those that end the longest runs. */
  private static final int KEPT = 4;

  /** After so many alike, the last unit of the recording may stand just before a turn. */
  private static final int OPEN_RUN = 3;

  private static final Comparator<Turn> LONGEST_FIRST =
      Comparator.comparingInt(Turn::weight).reversed().thenComparingInt(Turn::unit);

  private final Map<Long, Run> bySite = new HashMap<>();
  private final Map<Long, Run> byLiterals = new HashMap<>();
  private final Map<Long, NavigableSet<Turn>> turns = new HashMap<>();

  private record Turn(int unit, int weight) {}

  /** The latest unit that sent a query, and for how many units things have gone as for it. */
  private static final class Run {
    final long site;
    int unit;
    long path;
    int answer;
    int samePaths;
    int sameAnswers;

    Run(long site) {
      this.site = site;
    }
  }

  private Turns() {}

  /** By unit, a weight that grows with the length of the run that it ends. */
  public static Map<Integer, Integer> among(IntStream units, Conflicts conflicts) {
    Turns finder = new Turns();
    units.forEachOrdered(unit -> finder.add(conflicts.of(unit), conflicts));
    for (Run run : finder.byLiterals.values()) {
      if (run.samePaths >= OPEN_RUN) {
        finder.mark(run, 1);
      }
    }
    Map<Integer, Integer> weights = new HashMap<>();
    finder.turns.values().stream()
        .flatMap(Set::stream)
        .forEach(turn -> weights.merge(turn.unit, turn.weight, Math::max));
    return weights;
  }

  private void add(UnitFootprint footprint, Conflicts conflicts) {
    int unit = footprint.unit.number();
    long laterWrites = 0;
    for (int at = footprint.groups.size() - 1; at >= 0; at--) {
      Touch touch = footprint.groups.get(at).get(0);
      if (touch.step.outcome().result() instanceof Result.Rows answer
          && conflicts.mayBeChanged(touch)) {
        List<Value[]> rows = answer.rows();
        long path = Hashes.mix(laterWrites, rows.isEmpty() ? 0 : 1);
        long literals = Hashes.mix(touch.site(), touch.step.call().literals().hashCode());
        extend(bySite.computeIfAbsent(touch.site(), Run::new), unit, path, 0, 2);
        extend(
            byLiterals.computeIfAbsent(literals, unused -> new Run(touch.site())),
            unit,
            path,
            rows.size() == 1 ? Arrays.hashCode(rows.get(0)) : rows.size(),
            1);
      }
      laterWrites += touch.pattern.isWrite() ? touch.pattern.site : 0;
    }
  }

  /** An answer that changes every time, as a balance does, marks nothing. */
  private void extend(Run run, int unit, long path, int answer, int shortestRun) {
    if (path != run.path && run.samePaths >= shortestRun) {
      mark(run, run.samePaths + 1);
    } else if (answer != run.answer && run.sameAnswers > 1) {
      mark(run, run.sameAnswers);
    }
    run.samePaths = path == run.path ? run.samePaths + 1 : 1;
    run.sameAnswers = answer == run.answer ? run.sameAnswers + 1 : 1;
    run.unit = unit;
    run.path = path;
    run.answer = answer;
  }

  private void mark(Run run, int weight) {
    NavigableSet<Turn> kept =
        turns.computeIfAbsent(run.site, unused -> new TreeSet<>(LONGEST_FIRST));
    if (kept.add(new Turn(run.unit, weight)) && kept.size() > KEPT) {
      kept.pollLast();
    }
  }
}
