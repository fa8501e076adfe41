package dev.augur.predictor.explain;

import java.util.Optional;

/** A heartbeat or a last-seen time moves on, and the reader finds the same rows either way. */
final class ClockOnly implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        encounter.columns().isEmpty() && !encounter.decidesMatch(), "Only a clock stamp differs.");
  }
}
