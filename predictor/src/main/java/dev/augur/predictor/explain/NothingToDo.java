package dev.augur.predictor.explain;

import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;

/**
 * What the unit writes after the read is already there, as when one edit or deletion is sent twice.
 * One that finds nothing, where it had found work to do, leaves that work undone instead.
 */
final class NothingToDo implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Move reader = encounter.reader();
    boolean missesWork =
        reader.outcome().reads().isEmpty() && !reader.step().outcome().reads().isEmpty();
    List<Move> writes = encounter.laterWrites();
    return Bearing.harmlessIf(
        !missesWork
            && !writes.isEmpty()
            && writes.stream()
                .noneMatch(
                    write ->
                        write.outcome().writes().stream()
                            .anyMatch(change -> ColumnRoles.hasEffect(change, write))),
        "Both units write the same, so the second changes nothing.");
  }
}
