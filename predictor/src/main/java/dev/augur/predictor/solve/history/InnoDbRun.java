package dev.augur.predictor.solve.history;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.certify.Exclusion;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.window.Move;
import java.util.HashMap;
import java.util.Map;

/** Runs a schedule on one store, with a session for each unit. */
final class InnoDbRun extends HistoryRun {
  private final Store store;
  private final Map<Integer, Session> sessions = new HashMap<>();

  InnoDbRun(History history, State start) {
    super(history, start);
    store = new Store(start);
  }

  @Override
  Outcome execute(ProgramStatement statement) {
    return sessions
        .computeIfAbsent(
            statement.unit(),
            unit -> store.open(history.program().window().units().get(unit).settings()))
        .execute(statement.call());
  }

  @Override
  void end(ProgramTransaction transaction) {
    if (history.program().endsUnit(transaction)) {
      // Strict mode may have left out the release of a named lock.
      requireNonNull(sessions.get(transaction.unit())).close();
    }
  }

  @Override
  boolean readsDoubtfulWrite(ProgramStatement statement, Move move, Exclusion doubts) {
    return doubts.excludes(move);
  }

  @Override
  State committed() {
    return store.committed();
  }

  /** The store is the judge, and it let every statement run. */
  @Override
  boolean isAllowed() {
    return true;
  }
}
