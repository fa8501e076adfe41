package dev.augur.predictor.unit;

import dev.augur.engine.schema.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * A write replaces or deletes what an earlier query was shown: {@code SELECT coins}, then {@code
 * SET coins = 110}. It does not fire if the write's own request has read those columns itself.
 *
 * <p>The reads of a transaction that writes count only for a quantity that the application worked
 * out, in a table that it left alone.
 */
final class ChangesWhatWasRead implements Reliance {
  @Override
  public List<Sighting> sources(RowWrite write, Writer writer) {
    List<Sighting> sources = new ArrayList<>();
    RowName row = RowName.of(writer.transaction.test, write.table(), write.row());
    List<Sighting> all = write.inserts() ? List.of() : writer.earlier.of(row);
    for (Sighting seen : all) {
      boolean overlaps = seen.access().table() == write.table() && usesAny(seen, write.columns());
      if (seen.transaction().party() == writer.party()) {
        if (overlaps && seen.step().number() < write.step().number()) {
          if (seen.transaction() == writer.transaction
              || seen.isCurrent(write.row(), write.columns())) {
            return List.of();
          }
          // What its request saw is out of date, but newer than these.
          sources.clear();
        }
      } else if (overlaps && isUnspent(seen, write, writer)) {
        sources.add(seen);
      }
    }
    return sources;
  }

  private static boolean usesAny(Sighting seen, List<Column> columns) {
    for (Column column : columns) {
      if (seen.access().uses(column)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isUnspent(Sighting seen, RowWrite write, Writer writer) {
    Transaction reading = seen.transaction();
    if (!reading.writes()) {
      return writer.isSpare(reading) || seen.isCurrent(write.row(), write.columns());
    }
    return seen.isCurrent(write.row(), write.computed())
        && !reading.has(step -> step.footprint().writes().contains(write.table().name()));
  }

  @Override
  public String assumption() {
    return "A write is taken to be of one request with the earlier read of the row that it changes.";
  }
}
