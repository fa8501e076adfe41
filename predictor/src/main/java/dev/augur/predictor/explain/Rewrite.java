package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.List;

/**
 * A text that a unit replaces after a stale read of it. No flow follows a text, so it is as
 * recorded.
 *
 * @param old what the unit found when it was recorded
 * @param own what it stored then
 * @param theirs what the other unit stores meanwhile
 */
record Rewrite(Column column, String old, String own, String theirs) {
  static List<Rewrite> allOf(Encounter encounter) {
    Row theirs = encounter.change().after();
    List<Rewrite> rewrites = new ArrayList<>();
    if (encounter.edge().kind() != Edge.Kind.READ_WRITE
        || encounter.subject().seen() == null
        || theirs == null) {
      return rewrites;
    }
    for (Move write : encounter.laterWrites()) {
      for (Change recorded : write.step().outcome().writes()) {
        Row before = recorded.before();
        Row after = recorded.after();
        if (before == null || after == null || !encounter.subject().isOfSameRow(recorded)) {
          continue;
        }
        for (Column column : encounter.columns()) {
          int at = column.position();
          if (column.type().isString()
              && !before.values()[at].equals(after.values()[at])
              && !ColumnRoles.updatesInPlace(write.step(), column)) {
            rewrites.add(
                new Rewrite(
                    column,
                    before.values()[at].text(),
                    after.values()[at].text(),
                    theirs.values()[at].text()));
          }
        }
      }
    }
    return rewrites;
  }
}
