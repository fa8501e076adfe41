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

/**
 * Runs units alone on the store, and remembers each run: the schedules of one window mostly send
 * the same statements. For one thread.
 */
public final class SerialRuns {
  /** A search among many units meets few states twice. */
  private static final int MOST_REMEMBERED = 512;

  private final Map<Key, Run> known = new HashMap<>();
  private final IdentityHashMap<Window, RowComparison> comparisons = new IdentityHashMap<>();

  private record Key(State start, Unit unit, List<Step> steps, List<List<Value>> literals) {}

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
    if (known.size() == MOST_REMEMBERED) {
      known.clear();
    }
    Run run =
        known.computeIfAbsent(
            new Key(
                start,
                unit,
                moves.stream().map(Move::step).toList(),
                moves.stream().map(move -> move.call().literals()).toList()),
            unused -> run(start, unit, moves, false));
    int differs = run.firstDifference(moves);
    return differs >= 0 && mayChoose(moves.get(differs), run.outcomes.get(differs))
        ? run(start, unit, moves, true)
        : run;
  }

  RowComparison comparisonFor(Window window) {
    if (comparisons.size() == MOST_REMEMBERED) {
      comparisons.clear();
    }
    return comparisons.computeIfAbsent(window, RowComparison::of);
  }

  private static Run run(State start, Unit unit, List<Move> moves, boolean choosing) {
    Session session = new Store(start).open(unit.settings());
    List<Outcome> outcomes = new ArrayList<>(moves.size());
    for (Move move : moves) {
      Outcome outcome = move.inert() ? move.outcome() : session.execute(move.call());
      if (choosing && mayChoose(move, outcome)) {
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
        && !(select.query() instanceof Query.Block block
            && !block.isGrouped()
            && block.limit() == null)
        && !move.step().footprint().usesSession()
        && move.outcome().result() instanceof Result.Rows predicted
        && outcome.result() instanceof Result.Rows own
        && own.rows().size() == predicted.rows().size()
        && !own.sameAs(predicted);
  }
}
