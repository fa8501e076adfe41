package dev.augur.predictor.explain;

import java.util.List;
import java.util.Optional;

/** The unit asks which rows there are, or how many, and then writes. */
final class ExistenceCheck implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return encounter.decidesMatch()
        ? Bearing.of(
            Bearing.Use.CHECKED,
            "The unit checks which rows there are, and acts on an answer that no longer holds.",
            List.of())
        : Optional.empty();
  }
}
