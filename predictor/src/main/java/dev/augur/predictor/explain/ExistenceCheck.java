package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Query;
import java.util.List;
import java.util.Optional;

/** The unit asks which rows there are, or how many, and then writes. */
final class ExistenceCheck implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return encounter.decidesMatch() && !asksForLastKey(encounter)
        ? Bearing.of(
            Bearing.Use.CHECKED,
            "The unit checks which rows there are, and acts on an answer that no longer holds.",
            List.of())
        : Optional.empty();
  }

  /** That only serves to number a new row, and the key refuses a number that is taken. */
  private static boolean asksForLastKey(Encounter encounter) {
    Query.Block block = encounter.block();
    Column key = encounter.change().table().keyColumn();
    return block != null
        && key != null
        && block.where().isEmpty()
        && block.aggregates().size() == 1
        && block.aggregates().get(0).name().equals("MAX")
        && ColumnRoles.mentions(block.aggregates().get(0), key);
  }
}
