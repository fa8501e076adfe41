package dev.augur.predictor.solve;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds what serializable snapshot isolation would abort in an execution, predicted or recorded.
 *
 * <p>A transaction's snapshot is taken to be the latest state, up to its first read, on which it
 * does what it did. It misses a later write if one of its predicates matches the row before or
 * after.
 */
public final class DangerousStructures {
  private static final int NEVER = -1;

  /** In commits. A transaction that no such snapshot explains is given the latest. */
  private static final int FARTHEST_BACK = 64;

  /** The state after each commit, starting with the window's. */
  private final List<State> states = new ArrayList<>();

  private final List<Committed> commits = new ArrayList<>();

  /**
   * A committed transaction.
   *
   * @param moves each with the number of commits before it
   * @param place its own commit's index
   * @param snapshot the number of commits that it sees
   */
  private record Committed(
      int unit, List<Timed> moves, List<Change> writes, int place, int snapshot) {}

  private record Timed(Move move, int commitsBefore) {}

  private DangerousStructures() {}

  /** One for each transaction to abort, in commit order. The numbers index the window's units. */
  public static List<DangerousStructure> find(Execution execution) {
    DangerousStructures finder = new DangerousStructures();
    finder.split(execution);
    return finder.structures();
  }

  private void split(Execution execution) {
    states.add(execution.window().start());
    Map<Integer, List<Timed>> open = new LinkedHashMap<>();
    for (Move move : execution.moves()) {
      List<Timed> moves = open.computeIfAbsent(move.unit(), unused -> new ArrayList<>());
      moves.add(new Timed(move, commits.size()));
      if (move.outcome().committed()) {
        commit(move.unit(), moves);
      }
      if (move.outcome().committed() || move.call().command() instanceof Control.Rollback) {
        open.remove(move.unit());
      }
    }
    open.forEach(this::commit);
  }

  private void commit(int unit, List<Timed> moves) {
    List<Change> writes = new ArrayList<>();
    Map<String, Integer> savepoints = new HashMap<>();
    List<Timed> onTables = new ArrayList<>();
    for (Timed timed : moves) {
      Command command = timed.move.call().command();
      writes.addAll(timed.move.outcome().writes());
      if (command instanceof Control.Savepoint savepoint) {
        savepoints.put(savepoint.name(), writes.size());
      } else if (command instanceof Control.RollbackTo rollback) {
        int kept = Math.min(writes.size(), savepoints.getOrDefault(rollback.name(), writes.size()));
        writes.subList(kept, writes.size()).clear();
      } else if (!command.accesses().isEmpty()) {
        onTables.add(timed);
      }
    }
    int latest = onTables.isEmpty() ? commits.size() : onTables.get(0).commitsBefore;
    int snapshot = latest;
    while (snapshot >= Math.max(0, latest - FARTHEST_BACK)
        && !repeats(moves, states.get(snapshot))) {
      snapshot--;
    }
    boolean found = snapshot >= Math.max(0, latest - FARTHEST_BACK);
    commits.add(new Committed(unit, onTables, writes, commits.size(), found ? snapshot : latest));
    states.add(states.get(states.size() - 1).with(writes));
  }

  private static boolean repeats(List<Timed> moves, State state) {
    Session session =
        new Store(state).open(moves.get(0).move.step().settings().withAutocommit(true));
    for (Timed timed : moves) {
      Outcome then = timed.move.outcome();
      Outcome now = session.execute(timed.move.call());
      if (!timed.move.call().command().accesses().isEmpty()
          && !(now.result().sameAs(then.result()) && now.reads().equals(then.reads()))) {
        return false;
      }
    }
    return true;
  }

  private List<DangerousStructure> structures() {
    Map<Integer, DangerousStructure> byVictim = new TreeMap<>();
    Map<Integer, Integer> earliestMissed = new HashMap<>();
    for (Committed pivot : commits) {
      for (int writer = pivot.snapshot; writer < pivot.place; writer++) {
        if (misses(pivot, commits.get(writer)) != NEVER) {
          earliestMissed.put(pivot.place, writer);
          break;
        }
      }
    }
    // For each commit, the last one whose snapshot does not hold it.
    int[] lastToMiss = new int[commits.size()];
    commits.forEach(each -> lastToMiss[each.snapshot] = each.place);
    Arrays.parallelPrefix(lastToMiss, Math::max);
    List<Committed> pivots =
        commits.stream().filter(each -> earliestMissed.containsKey(each.place)).toList();
    for (Committed pivot : pivots) {
      Committed writer = commits.get(requireNonNull(earliestMissed.get(pivot.place)));
      for (Committed reader : commits.subList(writer.place, lastToMiss[pivot.place] + 1)) {
        boolean readOnly = reader.writes.isEmpty();
        if (reader.snapshot > pivot.place
            || reader.place == pivot.place
            || (readOnly && reader.snapshot <= writer.place)) {
          continue;
        }
        int noticed = misses(reader, pivot);
        if (noticed != NEVER) {
          // The pivot is aborted, unless it has committed by the time of the reader's read.
          Committed victim = noticed > pivot.place ? reader : pivot;
          byVictim.putIfAbsent(
              victim.place,
              new DangerousStructure(reader.unit, pivot.unit, writer.unit, victim.unit, readOnly));
        }
      }
    }
    return List.copyOf(byVictim.values());
  }

  /** The number of commits before the reader's first statement that the writer's rows concern. */
  private static int misses(Committed reader, Committed writer) {
    for (Timed timed : reader.moves) {
      Command command = timed.move.call().command();
      Evaluator evaluator = Evaluator.withoutStore(timed.move.call().literals());
      for (TableAccess access : command.accesses()) {
        for (Change change : writer.writes) {
          if (change.table().name().equals(access.table().name())
              && !(command instanceof Command.Insert && access.isTarget())
              && (admits(evaluator, access, change.before())
                  || admits(evaluator, access, change.after()))) {
            return timed.commitsBefore;
          }
        }
      }
    }
    return NEVER;
  }

  private static boolean admits(Evaluator evaluator, TableAccess access, @Nullable Row row) {
    return row != null && evaluator.admits(access, row);
  }
}
