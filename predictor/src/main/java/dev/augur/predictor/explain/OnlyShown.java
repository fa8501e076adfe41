package dev.augur.predictor.explain;

import java.util.Optional;

/** The unit writes nothing after the read. */
final class OnlyShown implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        encounter.scene().recordedWritesAfter(encounter.at()).isEmpty(),
        "Only a response differs: its unit writes nothing after it.");
  }
}
