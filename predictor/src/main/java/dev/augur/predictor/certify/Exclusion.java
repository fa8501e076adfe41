package dev.augur.predictor.certify;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Nobody has seen what a divergent unit does at its end, so whatever would follow that is excluded:
 * a later unit of its session, and a statement that reads from its last transaction. Every search
 * asks this class. Immutable.
 */
public final class Exclusion {
  public static final Exclusion NONE = new Exclusion(Map.of(), Map.of());

  /** For each divergent unit that has ended, the first step of its last transaction. */
  private final Map<Integer, Step> lastTransactions;

  /** What those transactions changed in all, by the number of the call that wrote the version. */
  private final Map<Integer, List<Change>> doubtful;

  private Exclusion(Map<Integer, Step> lastTransactions, Map<Integer, List<Change>> doubtful) {
    this.lastTransactions = lastTransactions;
    this.doubtful = doubtful;
  }

  /** Takes in all the moves of a divergent unit that has ended, or been cut short. */
  public Exclusion after(List<Move> unit) {
    int first = unit.size() - 1;
    while (first > 0 && continuesTransaction(unit.get(first - 1), unit.get(first))) {
      first--;
    }
    Map<Integer, Step> ends = new HashMap<>(lastTransactions);
    ends.put(unit.get(first).unit(), unit.get(first).step());
    Map<Integer, List<Change>> more = new HashMap<>(doubtful);
    Map<Row, Change> sinceBeginning = new HashMap<>();
    for (Move move : unit.subList(first, unit.size())) {
      for (Change change : move.outcome().writes()) {
        Change earlier = sinceBeginning.getOrDefault(change.before(), change);
        if (change.after() != null) {
          Change whole = new Change(change.table(), earlier.before(), change.after());
          sinceBeginning.put(change.after(), whole);
          more.computeIfAbsent(move.call().number(), unused -> new ArrayList<>()).add(whole);
        }
      }
    }
    return new Exclusion(ends, more);
  }

  /**
   * The same for a unit whose responses only held other values. Outside the paper's analysis it is
   * taken to have written what it was inferred to write, so others may read that.
   */
  public Exclusion afterKeepingItsCourse(List<Move> unit) {
    return new Exclusion(after(unit).lastTransactions, doubtful);
  }

  private static boolean continuesTransaction(Move previous, Move next) {
    return previous.step().leavesOpen()
        && !(previous.call().command() instanceof Control.Commit)
        && !(previous.call().command() instanceof Control.Rollback)
        && !(next.call().command() instanceof Control.Begin);
  }

  public boolean hasTakenIn(int unit) {
    return lastTransactions.containsKey(unit);
  }

  /** Whether the unit comes after a divergent one in session order. */
  public boolean excludesUnit(Window window, int unit) {
    for (int ended : lastTransactions.keySet()) {
      if (window.precedes(ended, unit)) {
        return true;
      }
    }
    return false;
  }

  /** At a portable level: whether no row may be read from the transaction that begins so. */
  public boolean excludesReadsFrom(Step beginning) {
    return lastTransactions.containsValue(beginning);
  }

  /**
   * At InnoDB's levels, which hand out the latest row unasked: whether the move matched a row and
   * used a value in it that such a transaction changed.
   */
  public boolean excludes(Move move) {
    for (Read read : doubtful.isEmpty() ? List.<Read>of() : move.outcome().reads()) {
      int writer = read.row().writer();
      for (Change change :
          writer == 0 ? List.<Change>of() : doubtful.getOrDefault(writer, List.of())) {
        if (read.row().equals(change.after())
            && (change.before() == null || !Changes.seenBy(change, read.access()).isEmpty())) {
          return true;
        }
      }
    }
    return false;
  }
}
