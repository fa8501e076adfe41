package dev.augur.predictor.unit;

import java.util.List;

/**
 * An INSERT adds a row that an earlier query looked for or counted. It does not fire if the
 * INSERT's own request has queried that table, nor for a query whose request has already written
 * it.
 */
final class AddsWhatWasMissed implements Reliance {
  @Override
  public List<Sighting> sources(RowWrite write, Writer writer) {
    if (!write.inserts() || writer.party().hasQueried(write.table())) {
      return List.of();
    }
    return writer.earlier.thatMissed(writer.transaction.test, write.table(), write.row()).stream()
        .filter(seen -> !seen.transaction().party().hasWritten(write.table()))
        // Tests count a whole table to see how many rows the application adds.
        .filter(seen -> !seen.transaction().isInSandbox() || !seen.access().conjuncts().isEmpty())
        .toList();
  }

  @Override
  public String assumption() {
    return "An INSERT is taken to be of one request with the earlier query that would have found its row.";
  }
}
