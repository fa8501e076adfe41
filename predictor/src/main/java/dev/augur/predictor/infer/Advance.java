package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An update that moved a counter on, and so drew the keys between its two values.
 *
 * @param dedicated whether its table holds no other number, and so is there to count
 */
record Advance(Table table, Column column, long from, long to, boolean dedicated) {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,18}");

  private static final Pattern COUNTER = Pattern.compile("(?i)next|last|seq|^(value|hi)_?$");

  /** Whether its table or its column's name says that it is there to count. */
  boolean looksLikeCounter() {
    return dedicated || namesCounter(column);
  }

  static boolean namesCounter(Column column) {
    return COUNTER.matcher(column.name()).find();
  }

  /** A statement that changes many rows draws from none of them. */
  static List<Advance> allOf(Outcome outcome) {
    if (outcome.writes().size() != 1) {
      return List.of();
    }
    Change change = outcome.writes().get(0);
    List<Advance> advances = new ArrayList<>(0);
    for (Column column :
        change.before() == null || change.after() == null ? List.<Column>of() : change.assigned()) {
      Long from = wholeNumber(requireNonNull(change.before()).values()[column.position()]);
      Long to = wholeNumber(change.row().values()[column.position()]);
      if (from != null && to != null && from < to) {
        advances.add(
            new Advance(change.table(), column, from, to, isDedicated(change.table(), column)));
      }
    }
    return advances;
  }

  /** The value with which a statement starts a counter that has a table to itself, if it does. */
  static @Nullable Long startOf(Change insertion) {
    for (Column column :
        insertion.before() == null ? insertion.table().columns() : List.<Column>of()) {
      if (isDedicated(insertion.table(), column)
          && !column.equals(insertion.table().keyColumn())
          && namesCounter(column)) {
        return wholeNumber(insertion.row().values()[column.position()]);
      }
    }
    return null;
  }

  private static boolean isDedicated(Table table, Column column) {
    return table.columns().size() <= 3
        && table.columns().stream()
            .noneMatch(other -> !other.equals(column) && other.type().isNumeric());
  }

  /** Keys are sent as numbers or as text. Null for any other value. */
  static @Nullable Long wholeNumber(Value value) {
    if (value.current() instanceof Value.Int number) {
      return number.value();
    }
    return value instanceof Value.Text text && WHOLE_NUMBER.matcher(text.text()).matches()
        ? Long.valueOf(text.text())
        : null;
  }
}
