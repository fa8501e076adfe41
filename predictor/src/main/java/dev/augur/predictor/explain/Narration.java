package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Execution;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The names and sentences of one execution. Steps are counted from 1. */
final class Narration {
  private static final int LONGEST_VALUE = 40;
  private static final int MOST_COLUMNS = 3;

  private final Execution execution;
  private final List<Integer> lanes;

  Narration(Execution execution) {
    this.execution = execution;
    lanes = execution.units().stream().sorted().toList();
  }

  /** The window's units that take part, in the order in which a report shows them. */
  List<Integer> lanes() {
    return lanes;
  }

  /** A twin has its original's letter, and a prime. */
  String unit(int unit) {
    boolean twin = Twins.isTwin(execution.window().units().get(unit));
    int lane = Math.max(0, lanes.indexOf(unit) - (twin ? 1 : 0));
    return (char) ('A' + lane % 26)
        + (lane < 26 ? "" : String.valueOf(lane / 26))
        + (twin ? "'" : "");
  }

  String unitOf(int move) {
    return unit(execution.moves().get(move).unit());
  }

  /** {@code telling} are the columns to name first. */
  Edge edge(Dependency dependency, List<Column> telling) {
    String because =
        unitOf(dependency.from())
            + " must come before "
            + unitOf(dependency.to())
            + ": "
            + reason(dependency, telling)
            + ".";
    return new Edge(
        lane(dependency.from()),
        lane(dependency.to()),
        dependency.kind(),
        dependency.from(),
        dependency.to(),
        subject(dependency, telling),
        because);
  }

  private int lane(int move) {
    return lanes.indexOf(execution.moves().get(move).unit());
  }

  static String subject(Dependency dependency, List<Column> telling) {
    Dependency.Subject subject = dependency.subject();
    if (subject == null) {
      return "connection";
    }
    Change change = subject.change();
    boolean wholeRow =
        change.before() == null || change.after() == null || subject.columns().isEmpty();
    return change.table().name().name()
        + (wholeRow ? "" : "." + shown(subject, telling).get(0).name());
  }

  private String reason(Dependency dependency, List<Column> telling) {
    Dependency.Subject subject = dependency.subject();
    if (subject == null) {
      return "they run in that order on one connection";
    }
    Change change = subject.change();
    String reader = "at step " + (dependency.reader() + 1) + " " + unitOf(dependency.reader());
    String writer = unitOf(dependency.writer());
    String when = " at step " + (dependency.writer() + 1);
    String row = row(change.table(), change.row());
    List<Column> shown = shown(subject, telling);
    boolean saw = dependency.kind() == Edge.Kind.WRITE_READ;
    Row after = change.after();
    Row seen = subject.seen();
    if (dependency.kind() == Edge.Kind.WRITE_WRITE) {
      return reader + " overwrites what " + writer + " wrote to " + row + when;
    }
    if (change.before() == null) {
      return reader
          + (saw ? " sees " : " does not see ")
          + row
          + ", which "
          + writer
          + " inserts"
          + when;
    }
    if (after == null) {
      return reader
          + (saw ? " no longer sees " : " still sees ")
          + row
          + ", which "
          + writer
          + " deletes"
          + when;
    }
    if (seen == null) {
      return reader
          + (saw ? " no longer finds " : " does not yet find ")
          + row
          + ", in which "
          + writer
          + " sets "
          + values(shown, after)
          + when;
    }
    String read = reader + " reads " + values(shown, seen) + " in " + row;
    return saw
        ? read + ", which " + writer + " writes" + when
        : read + ", where " + writer + " sets " + values(shown, after) + when;
  }

  static String row(Table table, Row row) {
    String key = key(table, row);
    return key.isEmpty()
        ? "a row of " + table.name().name()
        : "the " + table.name().name() + " row with " + key;
  }

  /** Empty if the table has no key. */
  static String key(Table table, Row row) {
    Index key = table.clusteredIndex();
    return key == null
        ? ""
        : values(key.columns().stream().map(table.columns()::get).toList(), row);
  }

  /** Timestamps come last, as they change along with everything. */
  private static List<Column> shown(Dependency.Subject subject, List<Column> telling) {
    return (telling.isEmpty() ? subject.columns() : telling)
        .stream()
            .sorted(Comparator.comparing(column -> column.type().isTemporal()))
            .limit(MOST_COLUMNS)
            .toList();
  }

  private static String values(List<Column> columns, Row row) {
    return columns.stream()
        .map(column -> column.name() + " = " + value(row.values()[column.position()]))
        .collect(Collectors.joining(", "));
  }

  static String value(Value value) {
    String sql =
        value.current() instanceof Value.Bytes bytes && isText(bytes)
            ? Value.of(bytes.text()).sql()
            : value.sql();
    return sql.codePointCount(0, sql.length()) <= LONGEST_VALUE
        ? sql
        : sql.substring(0, sql.offsetByCodePoints(0, LONGEST_VALUE)) + "...";
  }

  /** Some applications keep all their text in binary columns. */
  private static boolean isText(Value.Bytes bytes) {
    return bytes
        .text()
        .chars()
        .noneMatch(
            each ->
                each == '\uFFFD'
                    || (Character.isISOControl(each) && !Character.isWhitespace(each)));
  }
}
