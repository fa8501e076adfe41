package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.DateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The unit reads when something ends, moves that on by whole periods, and stores something for the
 * new one, as a renewal does. Two that start from the same date charge twice for one period.
 */
final class NextPeriod implements BearingRule {
  private static final Pattern END = Pattern.compile("(?i)expir|until|next|renew|(^|_)ends?(_|$)");
  private static final long DAY = TimeUnit.DAYS.toMicros(1);

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    List<Change> changes =
        encounter.scene().recordedWritesAfter(encounter.at()).stream()
            .flatMap(step -> step.outcome().writes().stream())
            .toList();
    List<Column> ends =
        encounter.subject().columns().stream()
            .filter(column -> END.matcher(column.name()).find())
            .filter(
                column ->
                    changes.stream()
                        .filter(encounter.subject()::isOfSameRow)
                        .anyMatch(change -> movesByPeriods(change, column)))
            .toList();
    return ends.isEmpty()
            || changes.stream()
                .noneMatch(
                    change ->
                        change.before() == null && !NothingToDo.isBookkeeping(encounter, change))
        ? Optional.empty()
        : Bearing.of(
            Bearing.Use.CHECKED,
            "The unit starts a new period from a date that another has already moved on.",
            ends);
  }

  private static boolean movesByPeriods(Change change, Column column) {
    Row before = change.before();
    if (before == null
        || !(before.values()[column.position()].current() instanceof DateTime old)
        || !(change.row().values()[column.position()].current() instanceof DateTime next)
        || !old.isComplete()
        || !next.isComplete()) {
      return false;
    }
    long moved = next.epochMicros() - old.epochMicros();
    long days = moved / DAY;
    return days > 0
        && moved % DAY == 0
        && (old.day() == next.day() || days == 7 || days % 30 == 0 || days == 365);
  }
}
