package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A literal that the application took from an earlier response of its unit.
 *
 * @param step an index into the unit's steps
 * @param added what the application adds to the source, if anything
 */
public record Flow(int slot, int step, Source source, @Nullable BigDecimal added) {
  /** A prefix and a number of at least two digits, as in {@code CUST-08}. */
  static final Pattern SERIAL = Pattern.compile("(.{0,63}\\D)(\\d{2,18})");

  /** Where in a response the value is. */
  public sealed interface Source {
    /** The value in another run of the same statement, or null if it has vanished. */
    @Nullable Value valueIn(Outcome outcome);
  }

  /** A value that the rows of a query give. */
  public sealed interface Answer extends Source permits Shown, Total {
    boolean uses(int output);
  }

  /** The auto-increment key of the statement's {@code ordinal}th new row. */
  public record Key(int ordinal) implements Source {
    @Override
    public @Nullable Value valueIn(Outcome outcome) {
      List<Change> inserted = insertions(outcome);
      return ordinal < inserted.size() ? keyOf(inserted.get(ordinal)) : null;
    }

    static List<Change> insertions(Outcome outcome) {
      List<Change> inserted = new ArrayList<>();
      for (Change change : outcome.writes()) {
        if (change.before() == null && change.table().autoIncrementColumn() != null) {
          inserted.add(change);
        }
      }
      return inserted;
    }

    static Value keyOf(Change insertion) {
      return insertion.row()
          .values()[requireNonNull(insertion.table().autoIncrementColumn()).position()];
    }
  }

  /** The value that an update left in a counter. */
  public record Advanced(Column column) implements Source {
    @Override
    public @Nullable Value valueIn(Outcome outcome) {
      return outcome.writes().isEmpty()
          ? null
          : outcome.writes().get(0).row().values()[column.position()];
    }
  }

  /**
   * One cell of a result.
   *
   * @param identity the outputs that show the key of the cell's row; empty if it is not shown
   * @param batch whether the application takes every row that it gets
   */
  public record Shown(
      Result.Rows recorded, int row, int output, List<Integer> identity, boolean batch)
      implements Answer {
    @Override
    public boolean uses(int other) {
      return other == output;
    }

    @Override
    public @Nullable Value valueIn(Outcome outcome) {
      return valueIn(outcome, new RowMatches.Known());
    }

    /** The flows into one statement share {@code matches}, so that each result is indexed once. */
    @Nullable Value valueIn(Outcome outcome, RowMatches.Known matches) {
      if (!(outcome.result() instanceof Result.Rows predicted) || predicted.rows().isEmpty()) {
        return null;
      }
      List<Value[]> rows = predicted.rows();
      if (row < rows.size()
          && RowMatches.agree(recorded.rows().get(row), rows.get(row), identity)) {
        return rows.get(row)[output];
      }
      RowMatches matched = matches.of(recorded, predicted, identity);
      Value[] found = matched.same(row);
      if (found != null || batch) {
        found = found == null ? matched.replacement(row) : found;
        return found == null ? null : found[output];
      }
      // An application that asks for one row takes whichever it gets.
      boolean byPosition =
          recorded.rows().size() == 1
              || (identity.isEmpty() && rows.size() == recorded.rows().size());
      return byPosition ? rows.get(row)[output] : null;
    }
  }

  /**
   * What the application sends instead of {@code literal} if the source's response is {@code
   * predicted}.
   */
  Value recompute(Value literal, Outcome recorded, Outcome predicted, RowMatches.Known matches) {
    Value value =
        source instanceof Shown shown
            ? shown.valueIn(predicted, matches)
            : source.valueIn(predicted);
    if (value == null || value.isNull() || value.equals(source.valueIn(recorded))) {
      return literal;
    }
    Value current = added == null ? value.current() : Value.of(value.toDecimal().add(added));
    // The slot keeps its type: a driver that quotes one number quotes them all.
    if (literal instanceof Value.Text) {
      Matcher serial = SERIAL.matcher(literal.text());
      if (source instanceof Advanced && serial.matches()) {
        String zeros = "0".repeat(Math.max(0, serial.group(2).length() - current.text().length()));
        return Value.of(serial.group(1) + zeros + current.text());
      }
      return Value.of(current.text());
    }
    return literal instanceof Value.Bytes
        ? new Value.Bytes(current.toBytes())
        : Value.number(current.toDecimal().toPlainString());
  }
}
