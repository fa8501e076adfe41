package dev.augur.predictor.fix;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One unit deletes a row while another inserts a row that refers to it: the reference becomes a
 * foreign key.
 */
final class MissingForeignKey implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    List<Change> changes =
        defect.involved().stream()
            .flatMap(
                move ->
                    Stream.concat(
                        move.outcome().writes().stream(), move.step().outcome().writes().stream()))
            .toList();
    Catalog catalog = defect.catalog();
    List<Proposal> proposals = new ArrayList<>();
    for (Change insertion : changes.stream().filter(change -> change.before() == null).toList()) {
      for (Column column : insertion.table().columns()) {
        Table parent = References.parentOf(insertion.table(), column, catalog);
        Column key = parent == null ? null : parent.keyColumn();
        if (parent != null
            && key != null
            && insertion.table().foreignKeys().stream()
                .noneMatch(declared -> declared.columns().contains(column.position()))
            && key.type().equals(column.type())
            && changes.stream()
                .anyMatch(change -> change.after() == null && change.table() == parent)) {
          proposals.add(
              Proposal.ofSchema(
                  Fix.Kind.FOREIGN_KEY,
                  "Let the server refuse a row whose parent is gone.",
                  insertion.table(),
                  "ADD FOREIGN KEY ("
                      + Quoting.name(column.name())
                      + ") REFERENCES "
                      + Quoting.name(parent.name().name())
                      + " ("
                      + Quoting.name(key.name())
                      + ")"));
        }
      }
    }
    return proposals.stream().limit(1).toList();
  }
}
