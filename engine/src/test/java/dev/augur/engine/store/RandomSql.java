package dev.augur.engine.store;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Predicate;

/**
 * A random schema, and random statements on it. Keys are few, so that statements collide. Each
 * statement forces the index that it searches, as the optimizer would often scan tables this small.
 */
final class RandomSql {
  private static final List<String> ACTIONS = List.of("RESTRICT", "CASCADE", "SET NULL");

  private final Random random;
  private final Predicate<String> usesIndex;
  private final boolean primaryKey;
  private final boolean autoIncrement;
  private final boolean secondaryKey;
  private final boolean uniqueKey;
  private final boolean foreignKey;

  /** The index that has {@code amount} as its second column, if any. */
  private final String widened;

  /** A condition on the table {@code item}, and the hint that says how to search for it. */
  private record Search(String hint, String condition, String order) {
    String from() {
      return "item " + hint + " WHERE " + condition;
    }
  }

  RandomSql(Random random, Predicate<String> usesIndex) {
    this.usesIndex = usesIndex;
    this.random = random;
    primaryKey = random.nextInt(8) > 0;
    autoIncrement = primaryKey && random.nextInt(3) == 0;
    secondaryKey = random.nextInt(3) > 0;
    uniqueKey = random.nextBoolean();
    foreignKey = secondaryKey && random.nextBoolean();
    widened = pick(List.of("", "", "", "id", "code", "owner"));
  }

  List<String> schema() {
    String references =
        ", FOREIGN KEY (owner) REFERENCES owner (id) ON DELETE %s ON UPDATE %s"
            .formatted(pick(ACTIONS), pick(ACTIONS));
    return List.of(
        "DROP TABLE IF EXISTS item",
        "DROP TABLE IF EXISTS owner",
        "CREATE TABLE owner (id INT PRIMARY KEY, amount INT)",
        "CREATE TABLE item (id INT NOT NULL"
            + (autoIncrement ? " AUTO_INCREMENT" : "")
            + ", owner INT, code INT, amount INT"
            + (primaryKey ? ", PRIMARY KEY " + parts("id") : "")
            + (uniqueKey ? ", UNIQUE KEY by_code " + parts("code") : "")
            + (secondaryKey ? ", KEY by_owner " + parts("owner") : "")
            + (foreignKey ? references : "")
            + ")");
  }

  List<String> rows() {
    StringJoiner items = new StringJoiner(", ");
    for (int id = 2; id <= 10; id += 2) {
      if (random.nextInt(5) > 0 || id == 6) {
        items.add("(%d, %d, %d, %d)".formatted(id, 2 + 2 * random.nextInt(3), 12 - id, amount()));
      }
    }
    return List.of(
        "INSERT INTO owner VALUES (2, 0), (4, 1), (6, 2), (8, 0)",
        "INSERT INTO item VALUES " + items);
  }

  private String parts(String column) {
    return "("
        + column
        + direction()
        + (column.equals(widened) ? ", amount" + direction() : "")
        + ")";
  }

  private String direction() {
    return random.nextInt(5) == 0 ? " DESC" : "";
  }

  String statement() {
    return switch (random.nextInt(22)) {
      case 0, 1, 2 -> "SELECT * FROM " + search().from();
      case 3, 4, 5, 6 -> lockingRead();
      case 7, 8, 9, 10 -> update();
      case 11, 12 -> delete();
      case 13, 14, 15, 16 -> insert();
      case 17, 18 -> acrossTables();
      case 19 -> aggregate();
      default -> onOwner();
    };
  }

  private String lockingRead() {
    Search search = search();
    String limit = random.nextInt(4) == 0 ? ordered(search) : "";
    String covered = "SELECT id FROM " + search.from();
    // Even a forced index may be read whole, if it holds all the columns.
    boolean covers = primaryKey && random.nextInt(4) == 0 && usesIndex.test(covered + limit);
    return (covers ? covered : "SELECT * FROM " + search.from())
        + limit
        + pick(
            List.of(
                " FOR UPDATE",
                " FOR UPDATE",
                " LOCK IN SHARE MODE",
                " LOCK IN SHARE MODE",
                " FOR UPDATE SKIP LOCKED",
                " FOR UPDATE NOWAIT"));
  }

  private String aggregate() {
    String lock = pick(List.of(" FOR UPDATE", " LOCK IN SHARE MODE"));
    String extreme = pick(List.of("SELECT MAX", "SELECT MIN"));
    if (secondaryKey && widened.equals("owner")) {
      return extreme + "(amount) FROM item FORCE INDEX (by_owner) WHERE owner = " + key() + lock;
    }
    return primaryKey && random.nextBoolean()
        ? extreme + "(id) FROM item FORCE INDEX (PRIMARY)" + lock
        : "SELECT COUNT(*), SUM(owner + code + amount) FROM " + search().from() + lock;
  }

  private String ordered(Search search) {
    return search.order.isEmpty()
        ? ""
        : " ORDER BY "
            + search.order
            + pick(List.of("", " DESC"))
            + " LIMIT "
            + (1 + random.nextInt(2));
  }

  private String update() {
    Search search = search();
    String assignment =
        switch (random.nextInt(8)) {
          case 0, 1 -> "owner = " + owner();
          case 2 -> "code = " + code();
          case 3 -> "id = " + key();
          case 4 -> "amount = " + amount();
          default -> "amount = (amount + 1) % 3";
        };
    return "UPDATE item "
        + search.hint
        + " SET "
        + assignment
        + " WHERE "
        + search.condition
        + (random.nextInt(6) == 0 ? ordered(search) : "");
  }

  /** DELETE takes no hint, so the server is asked whether it would use the index. */
  private String delete() {
    Search search = search();
    String sql = "DELETE FROM item WHERE " + search.condition;
    boolean hasTwoRanges = search.condition.matches("owner .* AND id [<>].*");
    return search.hint.startsWith("USE") || (!hasTwoRanges && usesIndex.test(sql)) ? sql : update();
  }

  private String insert() {
    if (autoIncrement && random.nextBoolean()) {
      return "INSERT INTO item VALUES (NULL, %s, %s, %d)".formatted(owner(), code(), amount());
    }
    String rest = " INTO item VALUES " + row() + (random.nextInt(5) == 0 ? ", " + row() : "");
    return switch (random.nextInt(7)) {
      case 0 -> "INSERT IGNORE" + rest;
      case 1 -> "REPLACE" + rest;
      case 2 ->
          "INSERT"
              + rest
              + " ON DUPLICATE KEY UPDATE "
              + pick(
                  List.of("amount = VALUES(amount)", "owner = VALUES(owner)", "code = " + code()));
      default -> "INSERT" + rest;
    };
  }

  private String acrossTables() {
    String amountOfOwner = "COALESCE((SELECT amount FROM owner WHERE id = " + key() + "), 0)";
    return switch (random.nextInt(6)) {
      case 4 ->
          "UPDATE item USE INDEX () STRAIGHT_JOIN owner FORCE INDEX (PRIMARY) ON owner.id = item.amount * 2 + 2 SET "
              + pick(List.of("item.code = NULL", "owner.amount = 1"));
      case 5 ->
          "INSERT INTO owner VALUES (%d, (SELECT COUNT(*) FROM item USE INDEX ()))"
              .formatted(key());
      case 0 ->
          "INSERT INTO item SELECT %d, id, %s, amount FROM owner WHERE id = %d"
              .formatted(key(), code(), key());
      case 1 -> "UPDATE item USE INDEX () SET amount = " + amountOfOwner;
      case 2 -> "DELETE FROM item WHERE amount = " + amountOfOwner;
      default ->
          "SELECT item.*, owner.amount FROM item USE INDEX () STRAIGHT_JOIN owner"
              + " FORCE INDEX (PRIMARY) ON owner.id = item.amount * 2 + 2"
              + pick(List.of("", " FOR UPDATE", " LOCK IN SHARE MODE"));
    };
  }

  private String onOwner() {
    String where = " WHERE id = " + (random.nextBoolean() ? key() : 2 + 2 * random.nextInt(4));
    return switch (random.nextInt(6)) {
      case 0 -> "INSERT INTO owner VALUES (" + key() + ", " + amount() + ")";
      case 1, 2 -> "DELETE FROM owner" + where;
      case 3 -> "UPDATE owner SET id = " + key() + where;
      case 4 -> "UPDATE owner SET amount = " + amount() + where;
      default -> "SELECT * FROM owner" + where + pick(List.of("", " FOR UPDATE"));
    };
  }

  private Search search() {
    String filter =
        switch (random.nextInt(10)) {
          case 0, 1 -> " AND amount = " + amount();
          case 2 ->
              pick(
                  List.of(
                      " AND id % 4 = 0",
                      " AND amount % 2 = 0", " AND (id % 4 = 0 AND code + 0 > 3 OR id % 3 = 0)"));
          default -> "";
        };
    int choice = random.nextInt(8);
    if (choice < 3 && primaryKey) {
      // The optimizer would see that id = 6 AND id % 4 = 0 is false, and read nothing.
      return through("PRIMARY", "id", filter.contains("id") ? "" : filter);
    }
    if (choice < 5 && secondaryKey) {
      return through("by_owner", "owner", filter);
    }
    if (choice < 7 && uniqueKey) {
      return through("by_code", "code", filter);
    }
    return new Search("USE INDEX ()", "amount " + pick(List.of("= ", "> ")) + amount(), "");
  }

  private Search through(String index, String column, String filter) {
    if (column.equals(widened) && random.nextBoolean()) {
      return new Search(
          "FORCE INDEX (" + index + ")",
          column + " = " + key() + " AND amount " + pick(List.of("= ", "> ", "<= ")) + amount(),
          "");
    }
    if (column.equals("owner") && !column.equals(widened) && primaryKey && random.nextInt(6) == 0) {
      String onKey = " AND id " + pick(List.of("> ", "<= ")) + key();
      return new Search(
          "FORCE INDEX (" + index + ")", "owner = " + (2 + 2 * random.nextInt(3)) + onKey, "id");
    }
    int low = key();
    int high = low + 1 + random.nextInt(4);
    String condition =
        switch (random.nextInt(10)) {
          case 0 -> pick(List.of(" > ", " >= ", " < ", " <= ")) + low;
          case 1 -> " BETWEEN " + low + " AND " + high;
          case 2 -> " > " + low + " AND " + column + " < " + (high + 1);
          case 3 -> " IN (" + low + ", " + high + ")";
          case 4 -> column.equals("id") || random.nextBoolean() ? " = " + low : " IS NULL";
          default -> " = " + low;
        };
    boolean bounded = condition.startsWith(" = ") || condition.startsWith(" I");
    return new Search(
        "FORCE INDEX (" + index + ")",
        column
            + condition
            + (column.equals(widened) && filter.startsWith(" AND amount =") ? "" : filter),
        bounded ? rest(column, condition) : column);
  }

  /** The column by which the index orders the rows that an equality finds. */
  private String rest(String column, String condition) {
    if (!condition.startsWith(" = ")) {
      return "";
    }
    return column.equals(widened) ? "amount" : (column.equals("owner") && primaryKey) ? "id" : "";
  }

  private String row() {
    return "(%d, %s, %s, %d)".formatted(key(), owner(), code(), amount());
  }

  private int key() {
    return 1 + random.nextInt(11);
  }

  private String owner() {
    return random.nextInt(3) == 0 ? code() : String.valueOf(2 + 2 * random.nextInt(4));
  }

  private String code() {
    return random.nextInt(10) == 0 ? "NULL" : String.valueOf(key());
  }

  private int amount() {
    return random.nextInt(3);
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
