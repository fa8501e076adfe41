package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.RowVersion;
import dev.augur.predictor.solve.symbolic.SliceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A writer is visible if it is, or commits before, one that the transaction follows, or that
 * commits before the transaction and writes a row that it writes.
 */
final class SnapshotIsolation implements PortableLevel {
  @Override
  public Formula visible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return inSnapshot(order, writer, read.transaction());
  }

  static Formula inSnapshot(
      CommitOrder order, ProgramTransaction writer, ProgramTransaction reader) {
    return order.once(
        "inSnapshot",
        writer,
        reader,
        () -> {
          List<Formula> ways = new ArrayList<>();
          for (ProgramTransaction anchor : order.transactions) {
            ways.add(
                order
                    .before(anchor, writer)
                    .not()
                    .and(
                        order.once(
                            "anchors", anchor, reader, () -> anchors(order, anchor, reader))));
          }
          return Formula.any(ways);
        });
  }

  private static Formula anchors(
      CommitOrder order, ProgramTransaction anchor, ProgramTransaction reader) {
    List<Formula> conflicts = new ArrayList<>();
    Map<SliceRow, RowVersion> theirs = order.writers.getOrDefault(anchor, Map.of());
    order
        .writers
        .getOrDefault(reader, Map.of())
        .forEach(
            (row, own) -> {
              RowVersion other = theirs.get(row);
              conflicts.add(other == null ? Formula.FALSE : own.written().and(other.written()));
            });
    return order
        .follows(anchor, reader)
        .or(order.before(anchor, reader).and(Formula.any(conflicts)));
  }
}
