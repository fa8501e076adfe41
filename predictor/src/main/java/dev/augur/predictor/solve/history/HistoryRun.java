package dev.augur.predictor.solve.history;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.predictor.certify.Exclusion;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A history's statements, run on the store one after another. */
public abstract class HistoryRun {
  protected final History history;
  protected final State start;
  private final Map<ProgramStatement, Move> moves = new LinkedHashMap<>();
  private final Map<Integer, ProgramStatement> firstDivergent = new HashMap<>();
  private @Nullable ProgramStatement stuck;
  private Exclusion exclusion = Exclusion.NONE;
  private boolean excluded;

  HistoryRun(History history, State start) {
    this.history = history;
    this.start = start;
  }

  void proceed(BiPredicate<ProgramStatement, Result> expected) {
    Program program = history.program();
    for (ProgramStatement statement : history.order()) {
      ProgramStatement divergent = firstDivergent.get(statement.unit());
      if (divergent == null || !program.skips(statement, divergent)) {
        Move move =
            new Move(statement.unit(), statement.step(), statement.call(), execute(statement));
        moves.put(statement, move);
        Result result = move.outcome().result();
        if (move.outcome().isBlocked()
            || statement.isNewError(result)
            || !expected.test(statement, result)) {
          stuck = statement;
          return;
        }
        if (exclusion.excludesUnit(program.window(), statement.unit())
            || readsDoubtfulWrite(statement, move, exclusion)) {
          stuck = statement;
          excluded = true;
          return;
        }
        if (move.divergent()) {
          firstDivergent.putIfAbsent(statement.unit(), statement);
        }
      }
      if (statement.equals(statement.transaction().last())) {
        end(statement.transaction());
        noteEnd(statement.transaction());
      }
    }
  }

  /** In strict mode a unit ends with the transaction in which it diverges. */
  private void noteEnd(ProgramTransaction transaction) {
    int unit = transaction.unit();
    if (firstDivergent.containsKey(unit)
        && !exclusion.hasTakenIn(unit)
        && (history.program().endsUnit(transaction) || history.program().mode() == Mode.STRICT)) {
      exclusion =
          exclusion.after(moves.values().stream().filter(move -> move.unit() == unit).toList());
    }
  }

  abstract boolean readsDoubtfulWrite(ProgramStatement statement, Move move, Exclusion doubts);

  abstract Outcome execute(ProgramStatement statement);

  abstract void end(ProgramTransaction transaction);

  abstract State committed();

  /** Whether the isolation level allows what has run. */
  abstract boolean isAllowed();

  /** The statement at which it stopped early, which is the last of {@link #moves}. */
  public @Nullable ProgramStatement stuck() {
    return stuck;
  }

  /** Whether it is stuck because that statement is excluded. */
  public boolean isExcluded() {
    return excluded;
  }

  public Map<ProgramStatement, Move> moves() {
    return moves;
  }

  public Execution execution() {
    Window window = history.program().window();
    return new Execution(
        window.narrowed(start, window.units()), List.copyOf(moves.values()), committed());
  }

  /** Whether it ran to its end as the level allows, and nothing in it should be excluded. */
  public boolean isFeasible() {
    return stuck == null && isAllowed();
  }
}
