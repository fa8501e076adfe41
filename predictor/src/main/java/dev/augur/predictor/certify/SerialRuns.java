package dev.augur.predictor.certify;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs units alone on the store, and remembers each run: the schedules of one window mostly send
 * the same statements. For one thread.
 */
public final class SerialRuns {
  /** A search among many units meets few states twice. */
  private static final int MOST_REMEMBERED = 512;

  /** Each keeps a state alive, and a long unit could leave one at every write. */
  private static final int MOST_STORES = 4_096;

  private final Map<Origin, Point> known = new HashMap<>();
  private int remembered;
  private int stores;
  private final IdentityHashMap<Window, RowComparison> comparisons = new IdentityHashMap<>();

  private record Origin(State start, Unit unit) {}

  /** A unit's run up to some statement. Runs that begin alike share their first points. */
  private static final class Point {
    final List<Branch> branches = new ArrayList<>(1);

    /** The store here, if a run may go on from it. It is only ever copied. */
    @Nullable Store store;

    /** The run that ends here. */
    @Nullable Run run;

    @Nullable Branch branchOf(Move move) {
      for (Branch branch : branches) {
        if (branch.step.equals(move.step()) && branch.literals.equals(move.call().literals())) {
          return branch;
        }
      }
      return null;
    }
  }

  private record Branch(Step step, List<Value> literals, Outcome outcome, Point next) {}

  /**
   * What a unit is told, move by move.
   *
   * @param end the state that it leaves, an open transaction's writes included
   */
  public record Run(List<Outcome> outcomes, State end) {
    public boolean gives(List<Move> moves) {
      return firstDifference(moves) < 0;
    }

    private int firstDifference(List<Move> moves) {
      for (int at = 0; at < moves.size(); at++) {
        if (!outcomes.get(at).result().sameAs(moves.get(at).outcome().result())) {
          return at;
        }
      }
      return -1;
    }
  }

  /**
   * Sends what the unit sent in a predicted execution. Where SQL leaves a choice of rows open, the
   * move's own answer wins if it is a legal one.
   */
  public Run of(State start, Unit unit, List<Move> moves) {
    Run run = recall(start, unit, moves);
    int differs = run.firstDifference(moves);
    return differs >= 0 && mayChoose(moves.get(differs), run.outcomes.get(differs))
        ? runChoosing(start, unit, moves)
        : run;
  }

  RowComparison comparisonFor(Window window) {
    if (comparisons.size() == MOST_REMEMBERED) {
      comparisons.clear();
    }
    return comparisons.computeIfAbsent(window, RowComparison::of);
  }

  private Run recall(State start, Unit unit, List<Move> moves) {
    if (remembered == MOST_REMEMBERED) {
      known.clear();
      remembered = 0;
      stores = 0;
    }
    List<Point> path = new ArrayList<>(moves.size() + 1);
    List<Outcome> outcomes = new ArrayList<>(moves.size());
    Point point = known.computeIfAbsent(new Origin(start, unit), unused -> new Point());
    path.add(point);
    for (Move move : moves) {
      Branch branch = point.branchOf(move);
      if (branch == null) {
        return resume(new Origin(start, unit), moves, path, outcomes);
      }
      point = branch.next;
      path.add(point);
      outcomes.add(branch.outcome);
    }
    return point.run == null ? resume(new Origin(start, unit), moves, path, outcomes) : point.run;
  }

  /**
   * Runs the moves from the last store on the known {@code path}, and extends it and the outcomes.
   */
  private Run resume(Origin origin, List<Move> moves, List<Point> path, List<Outcome> outcomes) {
    int from = outcomes.size();
    while (from > 0 && path.get(from).store == null) {
      from--;
    }
    Store kept = path.get(from).store;
    Store store = kept == null ? new Store(origin.start) : kept.copy();
    Session session = kept == null ? store.open(origin.unit.settings()) : store.session(0);
    for (int at = from; at < moves.size(); at++) {
      Move move = moves.get(at);
      if (at < outcomes.size()) {
        send(move, session);
      } else {
        Point here = path.get(at);
        // Runs mostly part where a response flows into a write, and again where they have before.
        if (here.store == null
            && stores < MOST_STORES
            && (move.step().writes() || !here.branches.isEmpty())) {
          here.store = store.copy();
          stores++;
        }
        outcomes.add(send(move, session));
        path.add(new Point());
        here.branches.add(
            new Branch(move.step(), move.call().literals(), outcomes.get(at), path.get(at + 1)));
      }
    }
    remembered++;
    Run run = new Run(outcomes, session.view());
    path.get(moves.size()).run = run;
    return run;
  }

  private static Outcome send(Move move, Session session) {
    return move.inert() ? move.outcome() : session.execute(move.call());
  }

  private static Run runChoosing(State start, Unit unit, List<Move> moves) {
    Session session = new Store(start).open(unit.settings());
    List<Outcome> outcomes = new ArrayList<>(moves.size());
    for (Move move : moves) {
      Outcome outcome = send(move, session);
      if (mayChoose(move, outcome)) {
        outcome =
            session.execute(
                move.call().withPreferred(((Result.Rows) move.outcome().result()).toResponse()));
      }
      outcomes.add(outcome);
    }
    return new Run(outcomes, session.view());
  }

  private static boolean mayChoose(Move move, Outcome outcome) {
    return move.call().command() instanceof Command.Select select
        && !move.step().footprint().usesSession()
        && move.outcome().result() instanceof Result.Rows predicted
        && outcome.result() instanceof Result.Rows own
        && own.rows().size() == predicted.rows().size()
        && !own.sameAs(predicted)
        && (!(select.query() instanceof Query.Block block) || block.leavesChoice());
  }
}
