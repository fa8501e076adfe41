package dev.augur.predictor.window;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Works out what moves leave behind from their writes alone, without running them. */
final class CommittedWrites {
  private final Map<Integer, List<Change>> open = new TreeMap<>();
  private final Map<List<Object>, Integer> savepoints = new HashMap<>();
  private State state;

  private CommittedWrites(State start) {
    state = start;
  }

  static State over(State start, List<Move> moves) {
    CommittedWrites writes = new CommittedWrites(start);
    moves.forEach(writes::take);
    writes.open.values().forEach(writes::commit);
    return writes.state;
  }

  private void take(Move move) {
    List<Change> own = open.computeIfAbsent(move.unit(), unused -> new ArrayList<>());
    for (Change change : move.outcome().writes()) {
      if (change.table().isInnoDb()) {
        own.add(change);
      } else {
        apply(change);
      }
    }
    if (move.outcome().committed()) {
      commit(own);
    } else if (move.call().command() instanceof Control.Rollback) {
      own.clear();
    } else if (move.call().command() instanceof Control.Savepoint savepoint) {
      savepoints.put(List.of(move.unit(), savepoint.name()), own.size());
    } else if (move.call().command() instanceof Control.RollbackTo rollback) {
      int kept = savepoints.getOrDefault(List.of(move.unit(), rollback.name()), own.size());
      own.subList(Math.min(kept, own.size()), own.size()).clear();
    }
  }

  private void commit(List<Change> changes) {
    changes.forEach(this::apply);
    changes.clear();
  }

  /** The version that is replaced may be another than the writer saw, so it is looked up. */
  private void apply(Change change) {
    if (state.catalog().table(change.table().name()) != change.table()) {
      return;
    }
    Row before = change.before();
    Row gone = before == null ? null : state.row(change.table().name(), before.key());
    if (gone != null) {
      state = state.with(List.of(new Change(change.table(), gone, null)));
    }
    Row after = change.after();
    if (after != null) {
      Row replaced = state.row(change.table().name(), after.key());
      state = state.with(List.of(new Change(change.table(), replaced, after)));
    }
  }
}
