package dev.augur.predictor.explain;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import java.util.Optional;

/**
 * The unit's query misses a new row, which its own deletion then finds and removes with the rest.
 */
final class DeletedAnyway implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        encounter.change().before() == null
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
}
