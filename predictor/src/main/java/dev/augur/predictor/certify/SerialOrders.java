package dev.augur.predictor.certify;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.State;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Searches for a serial order of an execution's units that explains it. */
public final class SerialOrders {
  private final Window window;
  private final Deadline deadline;
  private final SerialRuns runs;
  private final List<Integer> units;
  private final Map<Integer, List<Move>> moves = new HashMap<>();
  private final Set<Position> deadEnds = new HashSet<>();
  private final List<Integer> order = new ArrayList<>();
  private final Predicate<State> leavesTheRows;
  private @Nullable State end;

  /** Orders that run the same units to the same rows have the same future. */
  private record Position(BitSet done, State state) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Position that && done.equals(that.done) && state.sameRows(that.state);
    }

    @Override
    public int hashCode() {
      return 31 * done.hashCode() + Long.hashCode(state.contentHash());
    }
  }

  private SerialOrders(
      Execution execution, SerialRuns runs, Equivalence equivalence, Deadline deadline) {
    this.runs = runs;
    if (equivalence == Equivalence.RESPONSES) {
      leavesTheRows = any -> true;
    } else {
      State left = execution.end();
      RowComparison rows = runs.comparisonFor(execution.window());
      leavesTheRows = serial -> rows.same(left, serial);
    }
    this.window = execution.window();
    this.deadline = deadline;
    units = execution.units();
    for (Move move : execution.moves()) {
      moves.computeIfAbsent(move.unit(), unused -> new ArrayList<>()).add(move);
    }
  }

  /**
   * An order that extends session order and gives the execution's responses, if there is one.
   *
   * @throws dev.augur.predictor.window.OutOfTime if the deadline passes first
   */
  public static Optional<List<Integer>> find(Execution execution, Deadline deadline) {
    return find(execution, new SerialRuns(), Equivalence.RESPONSES, deadline);
  }

  /**
   * An order that explains the execution, or none if that is a race. The executions of one window
   * share {@code runs}.
   */
  public static Optional<List<Integer>> find(
      Execution execution, SerialRuns runs, Equivalence equivalence, Deadline deadline) {
    SerialOrders search = new SerialOrders(execution, runs, equivalence, deadline);
    boolean found = search.extend(new BitSet(), execution.window().start());
    return found ? Optional.of(List.copyOf(search.order)) : Optional.empty();
  }

  /** The state that the order of {@link #find} leaves. */
  public static Optional<State> endOfFirst(
      Execution execution, Equivalence equivalence, Deadline deadline) {
    SerialOrders search = new SerialOrders(execution, new SerialRuns(), equivalence, deadline);
    search.extend(new BitSet(), execution.window().start());
    return Optional.ofNullable(search.end);
  }

  private boolean extend(BitSet done, State state) {
    if (order.size() == units.size()) {
      end = leavesTheRows.test(state) ? state : null;
      return end != null;
    }
    deadline.check();
    if (!deadEnds.add(new Position(done, state))) {
      return false;
    }
    for (int unit : units) {
      State after = isReady(unit, done) ? matchingRun(unit, state) : null;
      if (after == null) {
        continue;
      }
      BitSet more = (BitSet) done.clone();
      more.set(unit);
      order.add(unit);
      if (extend(more, after)) {
        return true;
      }
      order.remove(order.size() - 1);
      if (onlyReads(unit)) {
        // It fits here and changes nothing anywhere, so no later place for it can do better.
        return false;
      }
    }
    return false;
  }

  private boolean isReady(int unit, BitSet done) {
    for (int other : units) {
      if (!done.get(other) && window.precedes(other, unit)) {
        return false;
      }
    }
    return !done.get(unit);
  }

  private boolean onlyReads(int unit) {
    return requireNonNull(moves.get(unit)).stream().noneMatch(move -> move.step().writes());
  }

  private @Nullable State matchingRun(int unit, State state) {
    List<Move> own = requireNonNull(moves.get(unit));
    SerialRuns.Run run = runs.of(state, window.units().get(unit), own);
    return run.gives(own) ? run.end() : null;
  }
}
