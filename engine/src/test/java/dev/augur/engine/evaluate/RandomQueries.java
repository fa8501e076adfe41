package dev.augur.engine.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random queries and writes over {@link RandomTables}. */
final class RandomQueries {
  record Generated(String sql, Mirror.Answer answer) {}

  private final Dice dice;
  private final List<String> setOperators;
  private int aliases;

  RandomQueries(Dice dice, List<String> setOperators) {
    this.setOperators = setOperators;
    this.dice = dice;
  }

  Generated query() {
    int columns = 1 + dice.below(3);
    String query = dice.percent(12) ? setOperation(columns) : block(columns);
    List<String> positions =
        dice.shuffled(IntStream.rangeClosed(1, columns).mapToObj(at -> "c" + at).toList());
    List<String> keys = positions.stream().map(key -> key + dice.one("", "", " DESC")).toList();
    String limit = " LIMIT " + dice.one("1", "3", "1, 2", "2 OFFSET 3", "0");
    return switch (dice.below(6)) {
      case 0, 1 ->
          new Generated(
              query + " ORDER BY " + String.join(", ", keys) + dice.one("", limit),
              Mirror.Answer.ROWS_IN_ORDER);
      case 2 ->
          new Generated(
              query + dice.one("", " ORDER BY " + keys.get(0)) + limit, Mirror.Answer.OPEN);
      default -> new Generated(query, Mirror.Answer.ROWS);
    };
  }

  private String setOperation(int columns) {
    StringBuilder query = new StringBuilder(integers(List.of(), columns, 1));
    for (int more = 1 + dice.below(2); more > 0; more--) {
      query.append(dice.one(setOperators));
      query.append(integers(List.of(), columns, 1));
    }
    return query.toString();
  }

  private String block(int columns) {
    List<String> names = new ArrayList<>();
    String from = from(1 + dice.below(dice.percent(60) ? 2 : 4), names, 1);
    RandomExpressions expressions = expressions(names);
    String rows = " FROM " + from + where(expressions, 2);
    if (dice.percent(25)) {
      String key = expressions.anyColumn();
      boolean grouped = dice.percent(60);
      String outputs =
          outputs(columns, () -> grouped && dice.percent(35) ? key : expressions.aggregate());
      return "SELECT "
          + outputs
          + rows
          + (grouped ? " GROUP BY " + key : "")
          + dice.one("", "", " HAVING COUNT(*) > 1", " HAVING c1 IS NOT NULL");
    }
    if (names.size() == 1 && !from.contains("SELECT") && dice.percent(20)) {
      return "SELECT " + outputs(columns, expressions::window) + rows;
    }
    // MariaDB ignores the offset of a DISTINCT of constants.
    return dice.percent(30)
        ? "SELECT DISTINCT " + outputs(columns, expressions::anyColumn) + rows
        : "SELECT " + outputs(columns, () -> expressions.value(1)) + rows;
  }

  private static String outputs(int count, Supplier<String> output) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(at -> output.get() + " AS c" + at)
        .collect(Collectors.joining(", "));
  }

  private RandomExpressions expressions(List<String> names) {
    return new RandomExpressions(dice, this, List.copyOf(names));
  }

  private String where(RandomExpressions expressions, int depth) {
    return dice.percent(80) ? " WHERE " + expressions.condition(depth) : "";
  }

  /** Adds the aliases to {@code names}. */
  private String from(int tables, List<String> names, int depth) {
    if (tables == 1) {
      String alias = "x" + aliases++;
      names.add(alias);
      return (depth > 0 && dice.percent(15) ? derived(depth - 1) : dice.one(RandomTables.NAMES))
          + " "
          + alias;
    }
    int onLeft = dice.percent(70) ? tables - 1 : 1 + dice.below(tables - 1);
    List<String> left = new ArrayList<>();
    List<String> right = new ArrayList<>();
    String first = from(onLeft, left, depth);
    String second = from(tables - onLeft, right, depth);
    second = right.size() > 1 ? "(" + second + ")" : second;
    names.addAll(left);
    names.addAll(right);
    if (dice.percent(10)) {
      return "(" + first + ", " + second + ")";
    }
    List<String> both = Stream.concat(left.stream(), right.stream()).toList();
    String link = expressions(left).integerColumn() + " = " + expressions(right).integerColumn();
    String other = expressions(both).condition(1);
    return first
        + dice.one(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT OUTER JOIN ", " RIGHT JOIN ")
        + second
        + " ON "
        + dice.one(link, link, link + " AND " + other, other);
  }

  /** A derived table with the columns of a base table. */
  private String derived(int depth) {
    List<String> names = new ArrayList<>();
    String from = from(1 + dice.below(2), names, depth);
    RandomExpressions expressions = expressions(names);
    String outputs =
        "%2$s.id, %1$s AS a, %2$s.b, %2$s.s, %2$s.d, %2$s.t, %2$s.e"
            .formatted(expressions.integer(dice.below(2)), dice.one(names));
    return "(SELECT "
        + dice.one("", "", "DISTINCT ")
        + outputs
        + " FROM "
        + from
        + where(expressions, 1)
        + dice.one("", "", " ORDER BY 1, 2 LIMIT 4")
        + ")";
  }

  /** A query of integer columns, whose conditions may refer to the enclosing aliases. */
  String integers(List<String> enclosing, int columns, int depth) {
    List<String> names = new ArrayList<>();
    String from = from(dice.percent(80) ? 1 : 2, names, 0);
    String outputs = outputs(columns, expressions(names)::integerColumn);
    return "SELECT " + outputs + " FROM " + from + correlated(enclosing, names, depth);
  }

  String scalar(List<String> enclosing, int depth) {
    List<String> names = new ArrayList<>();
    String from = from(1, names, 0);
    String column = expressions(names).integerColumn();
    String rows = " FROM " + from + correlated(enclosing, names, depth);
    return dice.percent(30)
        ? "SELECT " + column + rows + " ORDER BY 1" + dice.one("", " DESC") + " LIMIT 1"
        : "SELECT " + dice.one("COUNT(", "MIN(", "MAX(") + column + ")" + rows;
  }

  private String correlated(List<String> enclosing, List<String> own, int depth) {
    if (enclosing.isEmpty() || dice.percent(40)) {
      return where(expressions(own), depth);
    }
    String link = expressions(own).integerColumn() + " = " + expressions(enclosing).integerColumn();
    String other =
        expressions(Stream.concat(enclosing.stream(), own.stream()).toList()).condition(depth);
    return " WHERE " + dice.one(link, other, link + " AND " + other);
  }

  /**
   * A write whose effect does not depend on the order of rows. Only {@code w} is written, since
   * MySQL refuses to read a statement's target in a subquery.
   */
  String write() {
    RandomExpressions own = expressions(List.of("w"));
    RandomTables tables = new RandomTables(dice);
    String firstRows =
        dice.one("", "", " ORDER BY " + own.anyColumn() + dice.one("", " DESC") + ", id LIMIT 2");
    List<String> names = new ArrayList<>();
    String joined =
        "w "
            + dice.one("JOIN ", "LEFT JOIN ")
            + from(1, names, 1)
            + " ON "
            + own.integerColumn()
            + " = "
            + expressions(names).integerColumn();
    RandomExpressions both = expressions(List.of("w", names.get(0)));
    String duplicate =
        dice.one("", " ON DUPLICATE KEY UPDATE w.a = VALUES(a) + w.b, w.s = VALUES(s)");
    return switch (dice.below(8)) {
      case 0, 1 ->
          "UPDATE w SET a = ("
              + own.integer(1)
              + ") % 7, d = "
              + dice.one("id", "DEFAULT", "b / 4")
              + where(own, 2)
              + firstRows;
      case 2 -> "UPDATE " + joined + " SET w.a = (w.a + 1) % 7" + where(both, 1);
      case 3 -> "DELETE FROM w WHERE " + own.condition(2) + firstRows;
      case 4 ->
          dice.one("DELETE w FROM ", "DELETE FROM w USING ")
              + joined
              + " WHERE "
              + both.condition(1);
      case 5 ->
          dice.one("INSERT IGNORE", "REPLACE")
              + " w VALUES "
              + dice.some(4, () -> tables.row(dice.below(12)));
      case 6 ->
          "INSERT INTO w VALUES " + dice.some(3, () -> tables.row(dice.below(12))) + duplicate;
      default ->
          "INSERT INTO w SELECT * FROM "
              + dice.one(RandomTables.NAMES)
              + " y"
              + where(expressions(List.of("y")), 1)
              + dice.one(duplicate, " ON DUPLICATE KEY UPDATE w.d = y.b");
    };
  }
}
