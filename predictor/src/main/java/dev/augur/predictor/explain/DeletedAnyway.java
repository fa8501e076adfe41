package dev.augur.predictor.explain;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.predictor.conflict.KindOfRow;
import dev.augur.predictor.window.Move;
import java.util.Optional;

/**
 * The unit's query misses a new row, which its own deletion then finds and removes with the rest.
 * Not so if the unit stores anything else: a checkout that empties the cart has not ordered that
 * item.
 */
final class DeletedAnyway implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        encounter.change().before() == null
            && encounter.laterWrites().stream().allMatch(write -> onlyRemoves(encounter, write))
            && encounter.laterWrites().stream()
                .filter(write -> write.call().command() instanceof Command.Delete)
                .flatMap(write -> write.outcome().reads().stream())
                .filter(read -> read.access().isTarget())
                .anyMatch(
                    read ->
                        encounter
                            .subject()
                            .isOfSameRow(new Change(read.access().table(), read.row(), null))),
        "The unit misses a new row, but goes on to delete it with the others.");
  }

  /** Updates of the same table, and settings that serve as caches, are part of removing. */
  private static boolean onlyRemoves(Encounter encounter, Move write) {
    return write.outcome().writes().stream()
        .allMatch(
            change ->
                change.after() == null
                    || encounter.subject().isOfSameKind(change)
                    || !KindOfRow.columnsOf(change.table()).isEmpty()
                    || !ColumnRoles.hasEffect(change, write)
                    || NothingToDo.isBookkeeping(encounter, change));
  }
}
