package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The unit reads a number as part of a total, or together with its limit, as {@code taken} with
 * {@code capacity}. Either is there to be compared.
 */
final class CappedQuantity implements BearingRule {
  private static final List<Cap> CAPS =
      List.of(
          new Cap("", "(^|_)max|limit|capacity|quota|allow(ed|ance)|budget"),
          new Cap("reserved|allocated", "on_?hand|stock|quantity"),
          new Cap("paid", "due|total"),
          new Cap("refunded", "paid|captured|total|^amount$"));

  /** How a quantity and its limit are named. */
  private record Cap(Pattern quantity, Pattern limit) {
    Cap(String quantity, String limit) {
      this(Pattern.compile("(?i)" + quantity), Pattern.compile("(?i)" + limit));
    }

    boolean joins(Column used, Column most) {
      return quantity.matcher(used.name()).find() && limit.matcher(most.name()).find();
    }
  }

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    List<Column> capped =
        encounter.columns().stream()
            .filter(column -> column.type().isNumeric())
            .filter(column -> isTotalled(encounter, column) || staysWithinLimit(encounter, column))
            .toList();
    return capped.isEmpty()
        ? Optional.empty()
        : Bearing.of(
            Bearing.Use.CHECKED,
            "The unit reads a total, or a number beside its limit, and acts after it has changed.",
            capped);
  }

  private static boolean isTotalled(Encounter encounter, Column column) {
    Query.Block block = encounter.block();
    return block != null
        && block.aggregates().stream()
            .anyMatch(total -> total.name().equals("SUM") && ColumnRoles.mentions(total, column));
  }

  private static boolean staysWithinLimit(Encounter encounter, Column column) {
    Value[] row =
        Objects.requireNonNullElse(encounter.subject().seen(), encounter.change().row()).values();
    return requireNonNull(encounter.subject().access()).columns().stream()
        .filter(limit -> limit.type().isNumeric())
        .filter(limit -> CAPS.stream().anyMatch(cap -> cap.joins(column, limit)))
        .anyMatch(
            limit ->
                !limit.equals(column)
                    && row[limit.position()].toDouble() >= row[column.position()].toDouble());
  }
}
