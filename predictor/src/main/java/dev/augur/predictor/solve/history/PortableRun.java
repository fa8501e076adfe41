package dev.augur.predictor.solve.history;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.State;
import dev.augur.predictor.certify.Exclusion;
import dev.augur.predictor.solve.program.Probes;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.program.RowId;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs each statement on a state made of its write-read choices and its transaction's writes. */
final class PortableRun extends HistoryRun {
  private final Map<ProgramTransaction, Map<RowId, Change>> committed = new LinkedHashMap<>();
  private final Map<ProgramStatement, List<History.Source>> reads = new LinkedHashMap<>();
  private final Map<String, Map<RowId, Change>> savepoints = new HashMap<>();

  /** Each change leads from the starting state to the running transaction's version. */
  private Map<RowId, Change> own = new LinkedHashMap<>();

  private final Probes probes;
  private boolean readsUnwritten;

  PortableRun(History history, State start, Probes probes) {
    super(history, start);
    this.probes = probes;
  }

  @Override
  Outcome execute(ProgramStatement statement) {
    ProgramTransaction transaction = statement.transaction();
    boolean commits = statement.equals(transaction.last()) && transaction.commits();
    if (statement.touchesNoTable()) {
      control(statement.command());
      boolean ends = commits && transaction.statements().size() > 1;
      return new Outcome(statement.recorded(), List.of(), List.of(), ends);
    }
    Outcome outcome = probes.of(statement, statement.command(), start, changesFor(statement));
    for (Change change : statement.rowsMatched(outcome)) {
      Row before = change.before();
      Row after = change.after();
      if (before != null) {
        keep(change.table(), before, null);
      }
      if (after != null) {
        keep(change.table(), after, after);
      }
    }
    return new Outcome(
        outcome.result(), outcome.reads(), outcome.writes(), commits && outcome.committed());
  }

  private void keep(Table table, Row row, @Nullable Row version) {
    own.put(RowId.of(table, row), new Change(table, start.row(table.name(), row.key()), version));
  }

  private List<Change> changesFor(ProgramStatement statement) {
    List<Change> changes = new ArrayList<>();
    List<History.Source> external = new ArrayList<>();
    for (History.Source read : history.readsOf(statement)) {
      if (!own.containsKey(read.row())) {
        external.add(read);
        Change version = committed.getOrDefault(read.writer(), Map.of()).get(read.row());
        if (version != null) {
          changes.add(version);
        }
        readsUnwritten |= version == null && read.writer() != null;
      }
    }
    reads.put(statement, external);
    for (Change change : own.values()) {
      if (statement.step().footprint().reads().contains(change.table().name())) {
        changes.add(change);
      }
    }
    return changes;
  }

  private void control(Command command) {
    if (command instanceof Control.Savepoint savepoint) {
      savepoints.put(savepoint.name(), new LinkedHashMap<>(own));
    } else if (command instanceof Control.RollbackTo rollback) {
      own = new LinkedHashMap<>(savepoints.getOrDefault(rollback.name(), own));
    }
  }

  @Override
  void end(ProgramTransaction transaction) {
    committed.put(transaction, transaction.commits() ? own : Map.of());
    own = new LinkedHashMap<>();
    savepoints.clear();
  }

  @Override
  boolean readsDoubtfulWrite(ProgramStatement statement, Move move, Exclusion doubts) {
    return history.readsOf(statement).stream()
        .map(History.Source::writer)
        .anyMatch(writer -> writer != null && doubts.excludesReadsFrom(writer.first().step()));
  }

  /** Each row has the version of its last writer to commit. */
  @Override
  State committed() {
    Map<RowId, Change> latest = new LinkedHashMap<>();
    committed.values().forEach(latest::putAll);
    return start.with(
        latest.values().stream()
            .filter(change -> change.before() != null || change.after() != null)
            .toList());
  }

  @Override
  boolean isAllowed() {
    return !readsUnwritten && new Axioms(history.program(), committed, reads).hold();
  }
}
