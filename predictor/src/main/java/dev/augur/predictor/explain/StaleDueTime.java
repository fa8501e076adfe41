package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import java.util.List;
import java.util.Optional;

/**
 * A time by which the unit chooses its rows is no mere stamp. The other unit moves it on, and this
 * one stores the old time elsewhere: it does again the work that was due then.
 */
final class StaleDueTime implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    List<Column> due =
        encounter.copies().stream()
            .filter(copy -> copy.source() != null && !copy.target().column().equals(copy.source()))
            .map(copy -> requireNonNull(copy.source()))
            .filter(encounter.subject().columns()::contains)
            .filter(column -> !encounter.columns().contains(column) && choosesBy(encounter, column))
            .distinct()
            .toList();
    return due.isEmpty()
        ? Optional.empty()
        : Bearing.of(
            Bearing.Use.CHECKED,
            "The unit finds a row to be due, and acts on that time after it has been moved on.",
            due);
  }

  private static boolean choosesBy(Encounter encounter, Column column) {
    return encounter.scene().unitOf(encounter.at()).steps().stream()
        .flatMap(step -> step.command().accesses().stream())
        .anyMatch(
            access ->
                access.table().name().equals(encounter.change().table().name())
                    && ColumnRoles.isTested(column, access));
  }
}
