package dev.augur.predictor.screen;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.State;
import dev.augur.engine.value.Value;
import dev.augur.predictor.window.Changes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a unit's changes out of a later state, as if it had not been sent yet. */
final class Undoing {
  private Undoing() {}

  /**
   * A value that another unit has overwritten since stays. Null if others have built on a row that
   * the unit inserted, or put one in the place of a row that it deleted.
   */
  static @Nullable State without(List<Change> changes, State later) {
    State state = later;
    for (Change change : changes) {
      Row before = change.before();
      Row after = change.after();
      Row now = state.row(change.table().name(), change.row().key());
      if (before != null && after != null) {
        state = now == null ? state : state.with(List.of(revert(change, before, after, now)));
      } else if (now == null
          ? after == null
          : after != null && Arrays.equals(now.values(), after.values())) {
        state = state.with(List.of(new Change(change.table(), now, before)));
      } else if (now != null) {
        return null;
      }
    }
    return state;
  }

  private static Change revert(Change change, Row before, Row after, Row now) {
    Value[] values = now.values().clone();
    for (Column column : Changes.columnsOf(change)) {
      int at = column.position();
      values[at] = values[at].equals(after.values()[at]) ? before.values()[at] : values[at];
    }
    int writer = now.writer() == after.writer() ? before.writer() : now.writer();
    return new Change(change.table(), now, new Row(now.key(), values, writer));
  }
}
