package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.predictor.rerun.Step;
import java.util.Optional;

/**
 * A worker lists what is due, and claims a row of that list with a guard. That other rows of the
 * list have been taken meanwhile is nothing to it.
 */
final class ClaimedCandidate implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Query.Block block = encounter.block();
    Scene scene = encounter.scene();
    return Bearing.harmlessIf(
        block != null
            && (!block.orderBy().isEmpty() || block.limit() != null)
            && scene.after(encounter.at()).stream()
                .filter(
                    later ->
                        scene.flowsInto(later).stream()
                            .anyMatch(flow -> scene.position(encounter.at()) <= flow.step()))
                .map(later -> scene.move(later).step())
                .anyMatch(
                    write ->
                        encounter.subject().conditions().stream()
                            .filter(encounter.subject().columns()::contains)
                            .anyMatch(column -> claims(write, encounter.change().table(), column))),
        "The unit picks a row from a list, and claims it with a guarded write.");
  }

  private static boolean claims(Step write, Table table, Column column) {
    return ColumnRoles.guards(write, table, column)
        && write.command() instanceof Command.Update update
        && update.assignments().stream().anyMatch(each -> each.target().column().equals(column));
  }
}
