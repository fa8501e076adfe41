package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.RowVersion;
import dev.augur.predictor.solve.symbolic.RowView;
import dev.augur.predictor.solve.symbolic.SymbolicStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Snapshot isolation in which no dangerous structure commits: {@code reader → pivot → writer} by
 * read-write dependencies, where the writer commits first. If the reader only reads, the writer
 * must also be in its snapshot.
 */
final class SerializableSnapshot implements PortableLevel {
  @Override
  public Formula visible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return SnapshotIsolation.inSnapshot(order, writer, read.transaction());
  }

  @Override
  public void constrain(CommitOrder order) {
    for (ProgramTransaction pivot : order.writers.keySet()) {
      for (ProgramTransaction writer : order.writers.keySet()) {
        Formula outgoing = misses(order, pivot, writer).and(order.before(writer, pivot));
        for (ProgramTransaction reader : order.transactions) {
          Formula writes =
              Formula.any(
                  order.writers.getOrDefault(reader, Map.of()).values().stream()
                      .map(RowVersion::written)
                      .toList());
          Formula writerIsFirst =
              writes.choose(
                  order.before(reader, writer).not(),
                  SnapshotIsolation.inSnapshot(order, writer, reader));
          order.run.constraints.forbid(misses(order, reader, pivot), outgoing, writerIsFirst);
        }
      }
    }
  }

  /** Whether the writer replaces a row that the reader's predicates match before or afterwards. */
  private static Formula misses(
      CommitOrder order, ProgramTransaction reader, ProgramTransaction writer) {
    return order.once(
        "misses",
        reader,
        writer,
        () -> {
          List<Formula> ways = new ArrayList<>();
          for (ProgramStatement statement : reader.statements()) {
            SymbolicStatement symbolic = order.run.get(statement);
            order
                .writers
                .getOrDefault(writer, Map.of())
                .forEach(
                    (row, version) -> {
                      RowView seen = symbolic.views().get(row);
                      if (seen != null) {
                        Formula matters =
                            symbolic
                                .isConcernedBy(row, seen)
                                .or(symbolic.isConcernedBy(row, version.view()));
                        ways.add(Formula.all(symbolic.runs, version.written(), matters));
                      }
                    });
          }
          return Formula.all(
              Formula.of(!reader.equals(writer)),
              Formula.any(ways),
              SnapshotIsolation.inSnapshot(order, writer, reader).not());
        });
  }
}
