package dev.augur.confirm.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.RowChange;
import dev.augur.confirm.copy.ScratchCopy;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.trace.Cell;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts into words and rows how a race's residue differs from those of the serial orders. */
public final class Wounds {
  private static final int MOST_ROWS = 5;
  private static final int MOST_COLUMNS = 6;
  private static final int LONGEST_QUOTE = 40;

  private final Comparison comparison;
  private final Residue raced;
  private final Map<String, Residue> serial;
  private final Map.Entry<String, Residue> nearest;

  /**
   * @param serial each order's residue, by its name
   * @param likely the names of those that it is held against, since they were answered as it was
   */
  public Wounds(
      Comparison comparison, Residue raced, Map<String, Residue> serial, Set<String> likely) {
    this.comparison = comparison;
    this.raced = raced;
    this.serial = serial;
    this.nearest =
        Collections.min(
            serial.entrySet(),
            Comparator.comparing(
                    (Map.Entry<String, Residue> order) -> !likely.contains(order.getKey()))
                .thenComparingInt(order -> distance(order.getValue())));
  }

  /** Rows count most, and then the cells of those that both runs changed. */
  private int distance(Residue other) {
    List<RowChange> extra = comparison.surplus(raced, other);
    List<RowChange> missing = comparison.surplus(other, raced);
    int distance = 100 * (extra.size() + missing.size());
    for (RowChange change : extra) {
      distance += comparison.differences(change, raced, in(other, change), other).size();
    }
    return distance;
  }

  public List<Wound> all() {
    List<RowChange> extra = comparison.surplus(raced, nearest.getValue());
    List<RowChange> missing = comparison.surplus(nearest.getValue(), raced);
    List<Wound> wounds =
        Stream.concat(extra.stream(), missing.stream())
            .map(RowChange::table)
            .distinct()
            .sorted()
            .map(table -> wound(table, of(table, extra), of(table, missing)))
            .toList();
    List<Wound> telling = wounds.stream().filter(wound -> !isInKeyAlone(wound)).toList();
    return telling.isEmpty() ? wounds : telling;
  }

  /** A new row's key differs only in how many cells refer to it, and those are the damage. */
  private static boolean isInKeyAlone(Wound wound) {
    CopiedTable table = wound.table();
    return table.counter() >= 0
        && wound.columns().equals(Set.of(table.columns().get(table.counter())));
  }

  private static List<RowChange> of(CopiedTable table, List<RowChange> changes) {
    return changes.stream().filter(change -> change.table().equals(table)).toList();
  }

  private Wound wound(CopiedTable table, List<RowChange> extra, List<RowChange> missing) {
    Set<String> columns = new TreeSet<>();
    Set<String> keys = new TreeSet<>();
    List<DamagedRow> rows = new ArrayList<>();
    Set<List<Cell>> seen = new HashSet<>();
    for (RowChange change : Stream.concat(extra.stream(), missing.stream()).toList()) {
      keys.addAll(kindOfRow(change));
      if (change.before() != null && seen.add(change.key())) {
        rows.add(oldRow(change, columns));
      }
    }
    List<RowChange> added = extra.stream().filter(change -> change.before() == null).toList();
    List<RowChange> lacking = missing.stream().filter(change -> change.before() == null).toList();
    boolean paired = added.size() == lacking.size();
    for (int at = 0; at < Math.max(added.size(), lacking.size()); at++) {
      rows.add(
          paired
              ? newRow(added.get(at), lacking, columns)
              : at < added.size() ? extraRow(added.get(at)) : missingRow(lacking.get(at)));
    }
    return new Wound(
        table,
        paired ? columns : Set.of(),
        paired || keys.size() == 1 ? keys : Set.of(),
        paired ? phrase(rows.get(0)) : countPhrase(table),
        rows.subList(0, Math.min(MOST_ROWS, rows.size())));
  }

  private DamagedRow oldRow(RowChange change, Set<String> wrong) {
    CopiedTable table = change.table();
    RowChange ours = in(raced, change);
    List<Integer> shown =
        comparison.differences(ours, raced, in(nearest.getValue(), change), nearest.getValue());
    shown.forEach(column -> wrong.add(table.columns().get(column)));
    List<Integer> columns = shown.isEmpty() ? steadyColumns(ours, raced) : shown;
    List<DamagedRow.Serial> orders = new ArrayList<>();
    serial.forEach(
        (name, order) ->
            orders.add(new DamagedRow.Serial(name, cells(in(order, change), columns))));
    List<Cell> before = requireNonNull(change.before());
    String key =
        Stream.concat(table.key().stream(), nameColumn(table).stream())
            .distinct()
            .map(column -> table.columns().get(column) + " = " + literal(before.get(column)))
            .collect(joining(" AND "));
    return new DamagedRow(table.name(), key, names(table, columns), cells(ours, columns), orders);
  }

  private DamagedRow newRow(RowChange ours, List<RowChange> candidates, Set<String> wrong) {
    Function<RowChange, List<Integer>> differences =
        theirs -> comparison.differences(ours, raced, theirs, nearest.getValue());
    RowChange closest =
        Collections.min(candidates, Comparator.comparingInt(one -> differences.apply(one).size()));
    List<Integer> differing = differences.apply(closest);
    // A key differs only in how many cells refer to it.
    List<Integer> others =
        differing.stream().filter(column -> column != ours.table().counter()).toList();
    List<Integer> columns = others.isEmpty() ? differing : others;
    wrong.addAll(names(ours.table(), columns));
    return row(ours.table(), columns, cells(ours, columns), cells(closest, columns));
  }

  private DamagedRow extraRow(RowChange change) {
    List<Integer> columns = steadyColumns(change, raced);
    return row(change.table(), columns, cells(change, columns), null);
  }

  private DamagedRow missingRow(RowChange change) {
    List<Integer> columns = steadyColumns(change, nearest.getValue());
    return row(change.table(), columns, null, cells(change, columns));
  }

  private DamagedRow row(
      CopiedTable table,
      List<Integer> columns,
      @Nullable List<Cell> ours,
      @Nullable List<Cell> theirs) {
    return new DamagedRow(
        table.name(),
        "",
        names(table, columns),
        ours,
        List.of(new DamagedRow.Serial(nearest.getKey(), theirs)));
  }

  private List<Integer> steadyColumns(RowChange change, Residue residue) {
    List<Cell> row = requireNonNull(change.after() == null ? change.before() : change.after());
    return IntStream.range(0, row.size())
        .filter(column -> !ScratchCopy.text(row.get(column)).isEmpty())
        .filter(column -> comparison.isSteady(change, column, residue))
        .limit(MOST_COLUMNS)
        .boxed()
        .toList();
  }

  /** The same row in another run, changed or not. */
  private static RowChange in(Residue residue, RowChange row) {
    return residue.changes().stream()
        .filter(change -> change.table().equals(row.table()) && change.key().equals(row.key()))
        .findFirst()
        .orElse(new RowChange(row.table(), row.key(), row.before(), row.before()));
  }

  private String countPhrase(CopiedTable table) {
    long count = newRows(raced, table);
    String gain = table.name() + " gains " + count + (count == 1 ? " row" : " rows");
    if (serial.values().stream().anyMatch(order -> newRows(order, table) == count)) {
      return "%s, while the serial order that is closest otherwise (%s) adds %d"
          .formatted(gain, nearest.getKey(), newRows(nearest.getValue(), table));
    }
    return "%s, and every serial order adds %s"
        .formatted(
            gain,
            serial.values().stream()
                .map(order -> newRows(order, table))
                .distinct()
                .sorted()
                .map(String::valueOf)
                .collect(joining(" or ")));
  }

  private static long newRows(Residue residue, CopiedTable table) {
    return of(table, residue.changes()).stream().filter(change -> change.before() == null).count();
  }

  private String phrase(DamagedRow row) {
    String where = row.key().isEmpty() ? " in a new row" : " where " + row.key();
    if (row.raced() == null) {
      return "%s loses its row%s, which %s keeps".formatted(row.table(), where, nearest.getKey());
    }
    if (row.columns().isEmpty() || row.serial().stream().allMatch(order -> order.cells() == null)) {
      return "%s keeps its row%s, which a serial order deletes".formatted(row.table(), where);
    }
    String subject = row.table() + "." + row.columns().get(0);
    String ours = literal(row.raced().get(0));
    List<String> theirs =
        row.serial().stream()
            .map(order -> order.cells() == null ? "no row" : literal(order.cells().get(0)))
            .distinct()
            .toList();
    if (Stream.concat(Stream.of(ours), theirs.stream())
        .anyMatch(value -> value.length() > LONGEST_QUOTE)) {
      return "%s%s ends as no serial order leaves it".formatted(subject, where);
    }
    if (theirs.contains(ours) || row.serial().size() < serial.size()) {
      return "%s ends as %s%s, while the closest serial order (%s) leaves %s"
          .formatted(
              subject,
              ours,
              where,
              nearest.getKey(),
              theirs.stream()
                  .filter(value -> !value.equals(ours))
                  .findFirst()
                  .orElse("another value"));
    }
    return "%s ends as %s%s, and every serial order leaves %s"
        .formatted(subject, ours, where, String.join(" or ", theirs));
  }

  /** In a table of settings, each name is a variable of its own. */
  private static Optional<Integer> nameColumn(CopiedTable table) {
    List<String> columns =
        table.columns().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    return IntStream.range(0, columns.size())
        .filter(at -> columns.get(at).matches("(.*_)?(name|key)"))
        .filter(at -> columns.contains(columns.get(at).replaceFirst("(name|key)$", "value")))
        .boxed()
        .findFirst();
  }

  private static List<String> kindOfRow(RowChange change) {
    List<Cell> row = requireNonNull(change.after() == null ? change.before() : change.after());
    return nameColumn(change.table()).stream()
        .filter(column -> Noise.text(row.get(column)).matches("[A-Za-z_.-]+"))
        .map(column -> change.table().columns().get(column) + "=" + Noise.text(row.get(column)))
        .toList();
  }

  private static String literal(Cell cell) {
    return cell instanceof Cell.Text text && Cell.Numeric.isLiteral(text.text())
        ? text.text()
        : Quoting.literal(cell);
  }

  private static List<String> names(CopiedTable table, List<Integer> columns) {
    return columns.stream().map(table.columns()::get).toList();
  }

  private static @Nullable List<Cell> cells(RowChange change, List<Integer> columns) {
    List<Cell> row = change.after();
    return row == null ? null : columns.stream().map(row::get).toList();
  }
}
