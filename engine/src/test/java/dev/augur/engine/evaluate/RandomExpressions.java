package dev.augur.engine.evaluate;

import java.util.List;

/** Random, well-typed expressions over the tables that are in scope. */
final class RandomExpressions {
  private final Dice dice;
  private final RandomQueries queries;
  private final List<String> aliases;

  RandomExpressions(Dice dice, RandomQueries queries, List<String> aliases) {
    this.dice = dice;
    this.queries = queries;
    this.aliases = aliases;
  }

  String column(String... names) {
    return dice.one(aliases) + "." + dice.one(names);
  }

  String anyColumn() {
    return column("id", "a", "b", "s", "d", "t", "e");
  }

  String integerColumn() {
    return column("id", "a", "b");
  }

  String value(int depth) {
    return switch (dice.below(5)) {
      case 0 -> integer(depth);
      case 1 -> "(" + condition(depth) + ")";
      case 2 -> "CONCAT(" + column("s", "e") + ", '-', " + integer(depth - 1) + ")";
      default -> anyColumn();
    };
  }

  String integer(int depth) {
    return switch (dice.below(depth <= 0 ? 3 : 10)) {
      case 0, 1 -> integerColumn();
      case 2 -> integerLiteral();
      case 3 -> integer(depth - 1) + dice.one(" + ", " - ", " * ") + integer(depth - 1);
      case 4 -> "-(" + integer(depth - 1) + ")";
      case 5 -> "COALESCE(" + integer(depth - 1) + ", " + integer(depth - 1) + ")";
      case 6 ->
          "CASE WHEN %s THEN %s %s END"
              .formatted(condition(depth - 1), integer(0), dice.one("", "ELSE " + integer(0)));
      case 7 -> "CASE %s WHEN 1 THEN 5 WHEN %s THEN 6 ELSE 7 END".formatted(integer(0), integer(0));
      case 8 -> "(" + queries.scalar(aliases, depth - 1) + ")";
      default -> "IF(%s, %s, %s)".formatted(condition(depth - 1), integer(0), integer(0));
    };
  }

  private String integerLiteral() {
    return Integer.toString(dice.below(8) - 1);
  }

  /** No fraction: MariaDB rounds one when it looks up an integer in an index. */
  private String key() {
    return dice.percent(85) ? integerLiteral() : dice.one("NULL", "'2'", "2.0");
  }

  private String string() {
    return dice.one("'a'", "'AB'", "'ab '", "'b'", "''", "'m'", "'Z'", "'abc'", "'q'");
  }

  private String operator() {
    return dice.one(" = ", " = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  private String not() {
    return dice.percent(25) ? " NOT" : "";
  }

  String condition(int depth) {
    return switch (dice.below(depth <= 0 ? 1 : 12)) {
      case 0, 1, 2 -> simpleCondition();
      case 3, 4, 5 -> condition(depth - 1) + " AND " + condition(depth - 1);
      case 6, 7 ->
          "("
              + condition(depth - 1)
              + dice.one(" OR ", " OR ", " XOR ")
              + condition(depth - 1)
              + ")";
      case 8 ->
          dice.percent(50)
              ? "NOT (" + condition(depth - 1) + ")"
              : "(" + condition(depth - 1) + ") IS" + not() + dice.one(" TRUE", " FALSE");
      case 9 -> integer(depth) + operator() + integer(depth - 1);
      default -> subqueryCondition(depth - 1);
    };
  }

  private String subqueryCondition(int depth) {
    return switch (dice.below(5)) {
      case 0 -> not() + " EXISTS (" + queries.integers(aliases, 1, depth) + ")";
      case 1 ->
          integerColumn()
              + operator()
              + dice.one("ANY", "ALL")
              + " ("
              + queries.integers(aliases, 1, depth)
              + ")";
      case 2 -> pair() + not() + " IN (" + queries.integers(aliases, 2, depth) + ")";
      default -> integerColumn() + not() + " IN (" + queries.integers(aliases, 1, depth) + ")";
    };
  }

  /** Of one table: MariaDB wrongly drops an outer join's row that makes half of a pair NULL. */
  private String pair() {
    return "(%1$s.%2$s, %1$s.%3$s)"
        .formatted(dice.one(aliases), dice.one("id", "a", "b"), dice.one("id", "a", "b"));
  }

  private String literalPair() {
    return "(" + integerLiteral() + ", " + integerLiteral() + ")";
  }

  private String simpleCondition() {
    return switch (dice.below(16)) {
      case 0, 1, 2 -> integerColumn() + operator() + key();
      case 3 -> key() + operator() + integerColumn();
      case 4, 5 -> integerColumn() + dice.one(operator(), " <=> ") + integerColumn();
      case 6 ->
          integerColumn() + not() + " IN (" + dice.some(dice.percent(80) ? 4 : 30, this::key) + ")";
      case 7 -> integerColumn() + not() + " BETWEEN " + integerLiteral() + " AND " + integer(0);
      case 8 -> anyColumn() + " IS" + not() + " NULL";
      case 9 -> column("s") + operator() + dice.one(string(), column("s"), "BINARY " + string());
      case 10 ->
          column("s")
              + not()
              + " LIKE "
              + dice.one("'a%'", "'AB%'", "'%b%'", "'_'", "'z%'", "'a_c'", "'b'");
      case 11 -> column("s", "e") + not() + " IN (" + dice.some(3, this::string) + ")";
      case 12 -> column("d") + operator() + dice.one("0.5", "1", "2.250", integerColumn());
      case 13 -> column("t") + operator() + new RandomTables(dice).date();
      case 14 -> pair() + operator() + literalPair();
      default -> pair() + not() + " IN (" + dice.some(4, this::literalPair) + ")";
    };
  }

  String aggregate() {
    return switch (dice.below(7)) {
      case 0 -> "COUNT(*)";
      case 1 -> "COUNT(" + dice.one("", "DISTINCT ") + anyColumn() + ")";
      case 2 -> dice.one("SUM(", "SUM(DISTINCT ", "AVG(") + column("a", "b", "d") + ")";
      case 3 ->
          "GROUP_CONCAT(%s%s ORDER BY 1 %s SEPARATOR ';')"
              .formatted(dice.one("", "DISTINCT "), integerColumn(), dice.one("", "DESC"));
      default -> dice.one("MIN(", "MAX(") + column("id", "a", "b", "s", "d", "t") + ")";
    };
  }

  /** Its order is total in a query of one table. */
  String window() {
    String total = "ORDER BY " + anyColumn() + ", " + column("id") + dice.one("", " DESC");
    String over = " OVER (" + dice.one("", "PARTITION BY " + column("a", "b", "e") + " ");
    return switch (dice.below(5)) {
      case 0 ->
          dice.one("RANK()", "DENSE_RANK()", "COUNT(*)") + over + "ORDER BY " + anyColumn() + ")";
      case 1 -> dice.one("ROW_NUMBER()", "NTILE(3)") + over + total + ")";
      case 2 ->
          dice.one("LAG(", "LEAD(") + integerColumn() + dice.one(")", ", 2)") + over + total + ")";
      default ->
          dice.one("SUM(", "MAX(", "FIRST_VALUE(", "LAST_VALUE(")
              + integerColumn()
              + ")"
              + over
              + total
              + dice.one(
                  "",
                  " ROWS 1 PRECEDING",
                  " ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING",
                  " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING")
              + ")";
    };
  }
}
