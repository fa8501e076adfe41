package dev.augur.predictor.unit;

import dev.augur.engine.schema.Catalog;
import java.util.ArrayList;
import java.util.List;

/**
 * A write concerns a row that an earlier query concerned, through a reference or another column:
 * {@code SELECT open FROM club WHERE id = 1}, then {@code INSERT INTO fan (club_id) VALUES (1)}. It
 * does not fire if the write's own request has queried the same table, nor in a test's sandbox.
 */
final class SharesASubject implements Reliance {
  @Override
  public List<Sighting> sources(RowWrite write, Writer writer) {
    List<Sighting> sources = new ArrayList<>();
    Catalog catalog = write.step().before().catalog();
    for (RowName subject :
        writer.earlier.subjectsOf(writer.transaction.test, write.table(), write.row(), catalog)) {
      sources.addAll(writer.earlier.of(subject));
      sources.addAll(writer.earlier.ofReferencesTo(subject));
    }
    sources.removeIf(seen -> !mayPrecede(seen.transaction(), writer));
    return sources;
  }

  private static boolean mayPrecede(Transaction reading, Writer writer) {
    return !reading.writes()
        && !reading.isInSandbox()
        && (writer.isSpare(reading) || (!writer.party().queries() && writer.continues(reading)))
        && !writer.party().repeats(reading);
  }

  @Override
  public String assumption() {
    return "A write is taken to be of one request with the earlier read about the same row.";
  }
}
