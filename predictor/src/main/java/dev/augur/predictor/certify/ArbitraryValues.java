package dev.augur.predictor.certify;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.State;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.ClockStamps;
import dev.augur.predictor.infer.FreshValues;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Hides what another run of a window's units would make otherwise: generated keys, random values
 * and clock stamps. For one thread.
 */
final class ArbitraryValues {
  /** Stands for any value that was made up, and so differs from NULL and from a stored one. */
  private static final Object MADE_UP = new Object();

  private final Window window;
  private final Set<Long> clocks = new TreeSet<>();
  private final Set<String> tokens = new HashSet<>();

  ArbitraryValues(Window window) {
    this.window = window;
    for (Unit unit : window.units()) {
      clocks.add(unit.firstOnTables().call().serverValues().now());
      noteTokens(unit);
    }
  }

  /** A unit makes up the random-looking values that it writes without having read them. */
  private void noteTokens(Unit unit) {
    Set<String> read = new HashSet<>();
    for (Step step : unit.steps()) {
      for (Read seen : step.outcome().reads()) {
        for (Value value : seen.row().values()) {
          if (FreshValues.looksRandom(value)) {
            read.add(value.text());
          }
        }
      }
      for (Value literal : step.writes() ? step.call().literals() : List.<Value>of()) {
        if (FreshValues.looksRandom(literal) && !read.contains(literal.text())) {
          tokens.add(literal.text());
        }
      }
    }
  }

  /** The cells of a row of {@code state}, equal for rows that differ only in arbitrary values. */
  List<Object> essence(Table table, Row row, State state) {
    Row start = window.start().row(table.name(), row.key());
    List<Object> cells = new ArrayList<>();
    for (Column column : table.columns()) {
      Value value = row.values()[column.position()];
      Value before = start == null ? null : start.values()[column.position()];
      Table parent =
          value.isNull() || value.equals(before) || column.autoIncrement()
              ? null
              : References.parentOf(table, column, state.catalog());
      cells.add(parent == null ? essence(column, value, before) : reference(parent, value, state));
    }
    return cells;
  }

  private Object essence(Column column, Value value, @Nullable Value before) {
    if (column.onUpdateSql() != null) {
      return MADE_UP;
    }
    if (value.equals(before) || value.isNull()) {
      return value;
    }
    boolean stamp = clocks.stream().anyMatch(now -> ClockStamps.isStamp(value, now));
    if (before != null && stamp && ClockStamps.isTime(before)) {
      // Moving a stamp on is no change. Setting one that was unset marks the row, and is.
      return before;
    }
    return stamp
            || value instanceof ServerMade
            || (before == null && column.autoIncrement())
            || (!tokens.isEmpty() && tokens.contains(value.text()))
        ? MADE_UP
        : value;
  }

  /** The key of a new row stands for what that row holds. */
  private Object reference(Table parent, Value key, State state) {
    Column keyColumn = parent.keyColumn();
    if (keyColumn == null) {
      return key;
    }
    Value[] named = {key};
    Row row = state.row(parent.name(), named);
    if (row == null || window.start().row(parent.name(), named) != null) {
      return key;
    }
    return parent.columns().stream()
        .map(column -> essence(column, row.values()[column.position()], null))
        .toList();
  }
}
