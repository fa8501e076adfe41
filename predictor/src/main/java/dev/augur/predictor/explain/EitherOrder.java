package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Changes;
import java.util.Optional;

/** Two updates give the same row in either order: both add in place, or both set the same. */
final class EitherOrder implements BearingRule {
  static final String REASON = "The two writes leave the same row in either order.";

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Row first = encounter.change().after();
    // At a portable level an update may miss an earlier one.
    boolean missed =
        encounter.edge().kind() == Edge.Kind.READ_WRITE
            && encounter.edge().writer() < encounter.at();
    if (encounter.decidesMatch() || first == null || missed) {
      return Optional.empty();
    }
    Optional<Change> own = encounter.changeOfRow(encounter.reader());
    TableAccess access = encounter.subject().access();
    boolean commute =
        encounter.columns().stream()
            .allMatch(
                column ->
                    (ColumnRoles.updatesInPlace(encounter.reader().step(), column)
                            && ColumnRoles.updatesInPlace(encounter.writer().step(), column))
                        || (access == null && keeps(own, column)));
    return Bearing.harmlessIf(commute && (access == null || access.isTarget()), REASON);
  }

  private static boolean keeps(Optional<Change> change, Column column) {
    return change.isEmpty() || !Changes.columnsOf(change.get()).contains(column);
  }
}
