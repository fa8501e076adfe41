package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.predictor.window.Changes;
import java.util.List;
import java.util.Optional;

/**
 * A stamp that lets something happen once in a while, such as a daily bonus. The unit sets it and
 * changes other rows, and the recording shows the same code stopping when it reads that stamp.
 */
final class Cooldown implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    if (!encounter.columns().isEmpty()) {
      return Optional.empty();
    }
    List<Column> stamps =
        encounter.subject().columns().stream()
            .filter(
                column -> !ColumnRoles.tracksActivity(column) && stopsTheNext(encounter, column))
            .toList();
    return !stamps.isEmpty() && encounter.laterWrites().stream().anyMatch(Bookkeeping::doesMore)
        ? Bearing.of(Bearing.Use.CHECKED, KnownLimit.REASON, stamps)
        : Optional.empty();
  }

  private static boolean stopsTheNext(Encounter encounter, Column stamp) {
    Scene scene = encounter.scene();
    int at = encounter.at();
    return scene.recordedWritesAfter(at).stream()
        .flatMap(step -> step.outcome().writes().stream())
        .filter(
            change ->
                encounter.subject().isOfSameRow(change)
                    && Changes.columnsOf(change).contains(stamp))
        .map(change -> change.row().values()[stamp.position()])
        .anyMatch(
            time -> scene.precedents().stopsOnSeeing(scene.unitOf(at), scene.position(at), time));
  }
}
