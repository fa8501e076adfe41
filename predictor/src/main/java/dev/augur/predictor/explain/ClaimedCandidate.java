package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import java.util.Optional;

/**
 * A worker lists what is due, and claims a row of that list with a guard. That other rows of the
 * list have been taken meanwhile is nothing to it.
 */
final class ClaimedCandidate implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Query.Block block = encounter.block();
    if (block == null || (block.orderBy().isEmpty() && block.limit() == null)) {
      return Optional.empty();
    }
    Scene scene = encounter.scene();
    List<Column> tested =
        encounter.subject().columns().stream()
            .filter(
                column ->
                    ColumnRoles.isTested(column, requireNonNull(encounter.subject().access())))
            .toList();
    return Bearing.harmlessIf(
        scene.after(encounter.at()).stream()
            .filter(later -> scene.move(later).step().command() instanceof Command.Update)
            .filter(
                later ->
                    tested.stream()
                        .anyMatch(
                            column ->
                                claims(
                                    scene.move(later).step(), encounter.change().table(), column)))
            .flatMap(later -> scene.flowsInto(later).stream())
            .anyMatch(flow -> scene.position(encounter.at()) <= flow.step()),
        "The unit picks a row from a list, and claims it with a guarded write.");
  }

  private static boolean claims(Step write, Table table, Column column) {
    return ColumnRoles.guards(write, table, column)
        && write.command() instanceof Command.Update update
        && update.assignments().stream().anyMatch(each -> each.target().column().equals(column));
  }
}
