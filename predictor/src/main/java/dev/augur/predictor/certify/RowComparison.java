package dev.augur.predictor.certify;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.State;
import dev.augur.predictor.window.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows that two runs of one window leave, generated keys, random values and clock
 * stamps aside. It takes time only for rows that differ. For one thread.
 */
public final class RowComparison {
  private final Window window;
  private @Nullable ArbitraryValues arbitrary;

  private record Essence(Table table, List<Object> cells) {}

  private RowComparison(Window window) {
    this.window = window;
  }

  public static RowComparison of(Window window) {
    return new RowComparison(window);
  }

  public boolean same(State one, State other) {
    return between(one, other).isEmpty();
  }

  /** Table by table, in order of their keys. */
  public List<RowDifference> between(State race, State serial) {
    List<Change> changes = race == serial ? List.of() : race.changesTo(serial);
    @Nullable Essence[] raced = new Essence[changes.size()];
    @Nullable Essence[] ordered = new Essence[changes.size()];
    Map<Essence, Deque<Integer>> unmatched = new HashMap<>();
    for (int at = 0; at < raced.length; at++) {
      Change change = changes.get(at);
      Essence one = essence(change.table(), change.before(), race);
      Essence other = essence(change.table(), change.after(), serial);
      if (one == null || !one.equals(other)) {
        raced[at] = one;
        ordered[at] = other;
        if (other != null) {
          unmatched.computeIfAbsent(other, unused -> new ArrayDeque<>()).add(at);
        }
      }
    }
    // The same row may have got another generated key.
    for (int at = 0; at < raced.length; at++) {
      Deque<Integer> alike = unmatched.get(raced[at]);
      if (alike != null && !alike.isEmpty()) {
        raced[at] = null;
        ordered[alike.remove()] = null;
      }
    }
    List<RowDifference> differences = new ArrayList<>();
    for (int at = 0; at < raced.length; at++) {
      if (raced[at] != null || ordered[at] != null) {
        differences.add(difference(changes.get(at), raced[at], ordered[at]));
      }
    }
    return differences;
  }

  private RowDifference difference(
      Change change, @Nullable Essence raced, @Nullable Essence ordered) {
    List<Column> columns = new ArrayList<>(change.table().columns());
    if (raced != null && ordered != null) {
      columns.removeIf(
          column ->
              raced.cells.get(column.position()).equals(ordered.cells.get(column.position())));
    }
    return new RowDifference(
        change.table(),
        window.start().row(change.table().name(), change.row().key()),
        raced == null ? null : change.before(),
        ordered == null ? null : change.after(),
        columns);
  }

  private @Nullable Essence essence(Table table, @Nullable Row row, State state) {
    if (row == null) {
      return null;
    }
    if (arbitrary == null) {
      arbitrary = new ArbitraryValues(window);
    }
    return new Essence(table, arbitrary.essence(table, row, state));
  }
}
