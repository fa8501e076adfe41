package dev.augur.predictor.explain;

import java.util.List;
import java.util.Optional;

/**
 * The unit writes first and checks afterwards, as when it books a room and then counts the
 * bookings. The recording shows that the code rolls back on another answer, so its act is the
 * commit.
 */
final class CheckedBeforeCommit implements BearingRule {
  static final String REASON =
      "The unit commits on a stale answer, and the recording shows it rolling back on another.";

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return encounter.scene().decidesCommit(encounter.at())
        ? Bearing.of(
            Bearing.Use.CHECKED, REASON, encounter.decidesMatch() ? List.of() : encounter.columns())
        : Optional.empty();
  }
}
