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
  private static final String REASON = "The unit's write tests the stale value again.";

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Change change = encounter.change();
    if (encounter.laterWrites().stream().anyMatch(write -> insertsOnCondition(write, change))) {
      return Bearing.harmlessIf(true, REASON);
    }
    if (change.before() == null || change.after() == null) {
      return Optional.empty();
    }
    return Bearing.harmlessIf(
        encounter.scene().after(encounter.at()).stream()
            .filter(later -> encounter.scene().move(later).step().writes())
            .filter(later -> !encounter.scene().guardsTooLate(later))
            .map(encounter.scene()::move)
            .filter(write -> namesRow(write, change))
            .anyMatch(
                write ->
                    Changes.columnsOf(change).stream()
                        .anyMatch(
                            column -> ColumnRoles.guards(write.step(), change.table(), column))),
        REASON);
  }

  /** An {@code INSERT ... SELECT} that looks at the row itself, in the table that it adds to. */
  private static boolean insertsOnCondition(Move write, Change change) {
    return write.call().command() instanceof Command.Insert insert
        && insert.query() != null
        && insert.target().table().name().equals(change.table().name())
        && insert.accesses().stream()
            .anyMatch(
                access ->
                    access != insert.target()
                        && access.table().name().equals(change.table().name())
                        && Dependencies.admits(write, access, change.row()));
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
