package dev.augur.predictor.unit;

import java.util.ArrayList;
import java.util.List;

/**
 * A write replaces or deletes what an earlier query was shown: {@code SELECT coins}, then {@code
 * SET coins = 110}. It does not fire if the write's own request has read those columns itself.
 *
 * <p>A transaction that writes is usually a whole piece of work, so its reads count only for a
 * quantity that the application worked out.
 */
final class ChangesWhatWasRead implements Reliance {
  @Override
  public List<Sighting> sources(RowWrite write, Writer writer) {
    List<Sighting> sources = new ArrayList<>();
    RowName row = RowName.of(writer.transaction.test, write.table(), write.row());
    List<Sighting> all = write.inserts() ? List.of() : writer.earlier.of(row);
    boolean seenItself = false;
    for (Sighting seen : all) {
      boolean overlaps =
          seen.access().table() == write.table()
              && write.columns().stream().anyMatch(seen.access()::uses);
      if (writer.partyOf(seen.transaction()) == writer.party()) {
        boolean earlier = seen.step().number() < write.step().number();
        seenItself |= earlier;
        if (overlaps && earlier) {
          if (seen.transaction() == writer.transaction || seen.isCurrent(write.row(), write.columns())) {
            return List.of();
          }
          // What its request saw is out of date, but newer than these.
          sources.clear();
        }
      } else if (overlaps && isUnspent(seen, write, writer)) {
        sources.add(seen);
      }
    }
    if (seenItself) {
      sources.removeIf(seen -> seen.transaction().writes());
    }
    return sources;
  }

  private static boolean isUnspent(Sighting seen, RowWrite write, Writer writer) {
    return writer.isSpare(seen.transaction())
        || seen.isCurrent(
            write.row(), seen.transaction().writes() ? write.computed() : write.columns());
  }

  @Override
  public String assumption() {
    return "A write is taken to be of one request with the earlier read of the row that it changes.";
  }
}
