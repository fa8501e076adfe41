package dev.augur.predictor.explain;

import dev.augur.engine.sql.Command;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;

/**
 * The unit misses a new row, and then only upserts that row. It would have updated it had it seen
 * it, which is what the upsert does.
 */
final class UpsertedAnyway implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    List<Move> effective = encounter.laterWrites().stream().filter(Bookkeeping::doesMore).toList();
    return Bearing.harmlessIf(
        encounter.change().before() == null
            && !effective.isEmpty()
            && effective.stream()
                .allMatch(
                    write ->
                        write.call().command() instanceof Command.Insert insert
                            && insert.onDuplicate() != Command.Insert.OnDuplicate.FAIL
                            && encounter.changeOfRow(write).isPresent()),
        "The unit upserts the row that it missed, so it is stored once.");
  }
}
