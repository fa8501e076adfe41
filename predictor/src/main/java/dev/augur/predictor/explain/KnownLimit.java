package dev.augur.predictor.explain;

import java.util.List;
import java.util.Optional;

/** The recording shows that the code stops at the answer which a serial order gives it. */
final class KnownLimit implements BearingRule {
  static final String REASON =
      "The recording shows the same code stopping at the answer that a serial order gives.";

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Scene scene = encounter.scene();
    int at = encounter.at();
    boolean stops =
        scene.serialOutcomes(at).stream()
            .anyMatch(
                serial ->
                    scene
                        .precedents()
                        .stopsAt(
                            scene.unitOf(at),
                            scene.position(at),
                            serial,
                            encounter.reader().outcome()));
    return stops
        ? Bearing.of(
            Bearing.Use.CHECKED, REASON, encounter.decidesMatch() ? List.of() : encounter.columns())
        : Optional.empty();
  }
}
