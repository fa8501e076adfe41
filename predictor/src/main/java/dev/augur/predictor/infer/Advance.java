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
        boolean dedicated =
            change.table().columns().size() <= 3
                && change.table().columns().stream()
                    .noneMatch(other -> !other.equals(column) && other.type().isNumeric());
        advances.add(new Advance(change.table(), column, from, to, dedicated));
      }
    }
    return advances;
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
