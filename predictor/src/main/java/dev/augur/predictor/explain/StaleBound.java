package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.LiteralUse;
import java.util.List;
import java.util.Optional;

/**
 * The unit reads a row's place in a list or tree, and shifts the rows from there on: {@code SET
 * position = position - 1 WHERE position > 3}. That condition looks like a guard, but is none.
 */
final class StaleBound implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Row seen = encounter.subject().seen();
    List<Column> places =
        encounter.columns().stream()
            .filter(
                column ->
                    seen != null && shiftsFrom(encounter, column, seen.values()[column.position()]))
            .toList();
    return places.isEmpty()
        ? Optional.empty()
        : Bearing.of(
            Bearing.Use.CHECKED,
            "The unit shifts other rows from a position that has changed since it read it.",
            places);
  }

  private static boolean shiftsFrom(Encounter encounter, Column column, Value place) {
    return !place.isNull()
        && encounter.laterWrites().stream()
            .filter(
                write ->
                    write.call().command() instanceof Command.Update update
                        && update.assignments().stream()
                            .anyMatch(each -> each.target().column().equals(column))
                        && ColumnRoles.updatesInPlace(write.step(), column))
            .anyMatch(
                write ->
                    encounter.scene().inference().literalUses(write.step()).stream()
                        .filter(use -> isRangeOf(use, column))
                        .anyMatch(
                            use ->
                                write
                                    .call()
                                    .literals()
                                    .get(use.slot())
                                    .text()
                                    .equals(place.text())));
  }

  private static boolean isRangeOf(LiteralUse use, Column column) {
    Expression.ColumnRef target = use.target();
    return use.role() == LiteralUse.Role.BOUND
        && target != null
        && target.column().equals(column)
        && target.access().equalities().intendedKey() == null;
  }
}
