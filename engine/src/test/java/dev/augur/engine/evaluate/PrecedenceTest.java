package dev.augur.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/**
 * Runs of operators without parentheses are grouped as the server groups them. A few, such as
 * {@code a = b IN (c)}, are refused, but none may be read wrongly.
 */
class PrecedenceTest {
  private static final int EXPRESSIONS = Integer.getInteger("augur.sql.expressions", 1000);

  private final Dice dice = new Dice(1);

  @Test
  void agreesWithTheServer() throws SQLException {
    int compared = 0;
    try (Mirror mirror = new Mirror()) {
      for (int count = 0; count < EXPRESSIONS; count++) {
        compared += mirror.compareIfBothRun("SELECT " + expression(1)) ? 1 : 0;
      }
      assertThat(String.join("", mirror.disagreements())).isEmpty();
    }
    assertThat(compared).isGreaterThan(EXPRESSIONS / 2);
  }

  private String expression(int depth) {
    StringBuilder sql = new StringBuilder(dice.one("", "", "", "NOT ")).append(operand(depth));
    for (int count = 1 + dice.below(4); count > 0; count--) {
      sql.append(' ').append(continuation(depth));
    }
    return sql.toString();
  }

  private String continuation(int depth) {
    String not = dice.one("", "NOT ");
    return switch (dice.below(12)) {
      case 0, 1 -> dice.one("AND ", "OR ", "XOR ", "&& ", "|| ") + not + operand(depth);
      case 2, 3 -> dice.one("= ", "<> ", "< ", ">= ", "<=> ") + operand(depth);
      case 4 -> "IS " + not + dice.one("NULL", "TRUE", "FALSE");
      case 5 ->
          not
              + dice.one(
                  "IN (1, 2)",
                  "LIKE " + operand(0),
                  "BETWEEN " + operand(0) + " AND " + operand(0));
      default ->
          dice.one("+ ", "* ", "DIV ", "% ", "MOD ", "& ", "| ", "^ ", "<< ", ">> ", "- ")
              + operand(depth);
    };
  }

  private String operand(int depth) {
    if (depth > 0 && dice.percent(15)) {
      return dice.one(
              "(%s)", "COALESCE(%s)", "CASE WHEN 1 THEN %s END", "CASE WHEN %s THEN 3 ELSE 2 END")
          .formatted(expression(depth - 1));
    }
    return dice.one("", "", "", "", "!") + dice.one("0", "1", "1", "2", "3", "5");
  }
}
