package dev.augur.engine.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables with the same columns and random keys, indexes and rows. {@code id} is always unique. */
final class RandomTables {
  static final List<String> NAMES = List.of("t0", "t1", "t2");

  private final Dice dice;

  RandomTables(Dice dice) {
    this.dice = dice;
  }

  List<String> statements() {
    List<String> statements = new ArrayList<>();
    for (String name : NAMES) {
      statements.add("DROP TABLE IF EXISTS " + name);
      statements.add(definition(name));
      List<Integer> ids = dice.shuffled(IntStream.range(0, 12).boxed().toList());
      List<String> rows =
          ids.stream().limit(dice.percent(5) ? 0 : 3 + dice.below(10)).map(this::row).toList();
      if (!rows.isEmpty()) {
        statements.add("INSERT INTO " + name + " VALUES " + String.join(", ", rows));
      }
    }
    return statements;
  }

  private String definition(String name) {
    StringBuilder keys =
        new StringBuilder(
            dice.one(
                "PRIMARY KEY (id)",
                "PRIMARY KEY (id)",
                "PRIMARY KEY (id DESC)",
                "PRIMARY KEY (b, id), UNIQUE (id)",
                "PRIMARY KEY (b DESC, id), UNIQUE (id)",
                "UNIQUE (id)"));
    for (int count = dice.below(4); count > 0; count--) {
      List<String> parts = dice.shuffled(List.of("a", "b", dice.one("s", "s(1)"), "d", "t", "e"));
      keys.append(", KEY (")
          .append(
              parts.stream()
                  .limit(1 + dice.below(3))
                  .map(part -> dice.percent(25) ? part + " DESC" : part)
                  .collect(Collectors.joining(", ")))
          .append(')');
    }
    return "CREATE TABLE %s (id INT NOT NULL, a INT, b BIGINT NOT NULL DEFAULT 2, s VARCHAR(40), d DECIMAL(7, 2), t DATE, e ENUM('z', 'a', 'm'), %s)"
        .formatted(name, keys);
  }

  /** No two of the strings are equal under the collation, so a group has only one spelling. */
  String row(int id) {
    return "(%d, %s, %d, %s, %s, %s, %s)"
        .formatted(
            id,
            orNull(Integer.toString(dice.below(6) - 1)),
            dice.below(4),
            orNull(dice.one("'a'", "'ab'", "'abc'", "'B'", "'z9'", "''", "'1'", "'m'")),
            orNull(dice.one("0.5", "1", "2.25", "-1.5", "3")),
            orNull(date()),
            orNull(dice.one("'z'", "'a'", "'m'")));
  }

  String date() {
    return dice.one("'2020-01-31'", "'2020-02-29'", "'2021-06-01'", "'1999-12-31'");
  }

  private String orNull(String value) {
    return dice.percent(20) ? "NULL" : value;
  }
}
