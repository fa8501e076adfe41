package dev.augur.predictor.explain;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Move;
import java.util.Optional;

/**
 * The unit's write to the row tests what has changed, as in {@code AND coins >= 2} or {@code AND
 * version = 7}. It is a guard whether or not it matched when it was recorded.
 */
final class RepeatedCheck implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Change change = encounter.change();
    if (change.before() == null || change.after() == null) {
      return Optional.empty();
    }
    return Bearing.harmlessIf(
        encounter.laterWrites().stream()
            .filter(write -> namesRow(write, change))
            .anyMatch(
                write ->
                    Changes.columnsOf(change).stream()
                        .anyMatch(
                            column -> ColumnRoles.guards(write.step(), change.table(), column))),
        "The unit's write tests the stale value again.");
  }

  private static boolean namesRow(Move write, Change change) {
    return write.call().command() instanceof Command.Data data
        && data.targets().stream()
            .anyMatch(
                target ->
                    target.table().name().equals(change.table().name())
                        && (Dependencies.admits(write, target, change.before())
                            || Dependencies.admits(write, target, change.after())));
  }
}
