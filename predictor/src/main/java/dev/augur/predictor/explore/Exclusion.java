package dev.augur.predictor.explore;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What divergent units have left in doubt by their end: the changes of each one's last transaction
 * to write, unless that was committed before the unit diverged.
 *
 * <p>Write-read order goes column by column: a statement follows such a transaction only if it uses
 * a value that the transaction changed.
 *
 * @param doubtful by the number of the call that last wrote the row
 */
record Exclusion(Map<Integer, List<Change>> doubtful) {
  static final Exclusion NONE = new Exclusion(Map.of());

  /**
   * Takes in a unit that has ended.
   *
   * @param diverges whether a move's response made the unit's future unknown
   */
  Exclusion after(List<Move> unit, Predicate<Move> diverges) {
    int last = unit.size() - 1;
    while (last >= 0 && unit.get(last).outcome().writes().isEmpty()) {
      last--;
    }
    if (last < 0) {
      return this;
    }
    int first = last;
    while (first > 0 && !unit.get(first - 1).outcome().committed()) {
      first--;
    }
    while (last < unit.size() - 1 && !unit.get(last).outcome().committed()) {
      last++;
    }
    return unit.subList(0, last + 1).stream().anyMatch(diverges)
        ? with(unit.subList(first, last + 1))
        : this;
  }

  private Exclusion with(List<Move> transaction) {
    Map<Integer, List<Change>> more = new HashMap<>(doubtful);
    Map<Row, Change> sinceBeginning = new HashMap<>();
    for (Move move : transaction) {
      for (Change change : move.outcome().writes()) {
        Change earlier = sinceBeginning.getOrDefault(change.before(), change);
        if (change.after() != null) {
          Change whole = new Change(change.table(), earlier.before(), change.after());
          sinceBeginning.put(change.after(), whole);
          more.computeIfAbsent(move.call().number(), unused -> new ArrayList<>()).add(whole);
        }
      }
    }
    return new Exclusion(more);
  }

  boolean excludes(Move move) {
    for (Read read : doubtful.isEmpty() ? List.<Read>of() : move.outcome().reads()) {
      for (Change change : doubtful.getOrDefault(read.row().writer(), List.of())) {
        if (read.row().equals(change.after())
            && (change.before() == null || !Changes.seenBy(change, read.access()).isEmpty())) {
          return true;
        }
      }
    }
    return false;
  }
}
