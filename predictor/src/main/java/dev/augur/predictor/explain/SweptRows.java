package dev.augur.predictor.explain;

import dev.augur.engine.sql.TableAccess;
import java.util.List;
import java.util.Optional;

/** A write that chooses its rows by a condition, or computes from other rows, meets a change. */
final class SweptRows implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    TableAccess access = encounter.subject().access();
    boolean swept =
        access != null
            && (!access.isTarget()
                || (encounter.decidesMatch() && access.equalities().intendedKey() == null));
    return swept ? Bearing.of(Bearing.Use.SWEPT, Ranking.WRONG_ROWS, List.of()) : Optional.empty();
  }
}
