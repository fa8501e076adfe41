package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.infer.References;
import java.util.Optional;

/** Two units draw keys from one counter, under its lock. Who gets which key is of no account. */
final class DrawnKey implements BearingRule {
  static final String REASON = "The units only draw their keys in another order.";

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    TableAccess access = encounter.subject().access();
    return Bearing.harmlessIf(
        asksForLastKey(encounter)
            || (encounter.scene().isKeyCounter(encounter.change())
                && (access == null || access.lockMode() != LockMode.NONE)),
        REASON);
  }

  /**
   * That only serves to number a new row, and the key refuses a number that is taken. Not so if it
   * is stored as a pointer to the latest row.
   */
  private static boolean asksForLastKey(Encounter encounter) {
    Query.Block block = encounter.block();
    Column key = encounter.change().table().keyColumn();
    return block != null
        && key != null
        && block.where().isEmpty()
        && block.aggregates().size() == 1
        && block.aggregates().get(0).name().equals("MAX")
        && ColumnRoles.mentions(block.aggregates().get(0), key)
        && encounter.copies().stream()
            .noneMatch(
                copy ->
                    copy.write().call().command() instanceof Command.Update
                        && References.looksLikeKey(copy.target().column()));
  }
}
