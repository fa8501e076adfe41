package dev.augur.engine.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UnmodelledTest {
  private final Shop shop = new Shop();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT @@sql_mode, VERSION()                                   | @@sql_mode       | [] []
      SELECT * FROM information_schema.tables WHERE x = 'users'      | system table     | [] []
      SELECT 1, log(2), @@version FROM sys.t WHERE users = 1         | system table     | [] []
      UPDATE mysql.user SET host = ''                                | system table     | [] []
      PREPARE s FROM 'DELETE FROM users'                             | PREPARE          | [] []
      SELECT 1 FROM users WHERE MATCH (name) AGAINST ('x')           | full-text        | [users] []
      SELECT age FROM adults, log GROUP BY age WITH ROLLUP FOR UPDATE | ROLLUP          | [log, users] []
      SELECT REPLACE(name, 'a', 'b'), nonsense(1) FROM users         | NONSENSE         | [users] []
      SELECT * FROM elsewhere.t                                      | does not hold    | [t] []
      DELETE FROM elsewhere.t                                        | does not hold    | [t] [t]
      INSERT log (line) SELECT nonsense() FROM shop.users            | NONSENSE         | [log, users] [log]
      WITH o AS (SELECT nonsense()) DELETE adults FROM adults, o     | NONSENSE         | [users] [users]
      UPDATE users SET age = nonsense((SELECT 1 FROM log))           | NONSENSE         | [log, users] [users]
      LOAD DATA INFILE 'x' INTO TABLE log SET line = 1               | LOAD             | [log] [log]
      SELECT 1 FROM users WHERE age > AND name = 1                   | near 'AND name'  | [users] []
          SELECT 1 FROM users; DELETE FROM log                           | parsed           | [log, users] [log, users]
      SET STATEMENT sql_mode = '' FOR UPDATE users SET age = 'x'     | sql_mode         | [users] [users]
      UPDATE users, log SET age = 1, name = age                      | before or after  | [log, users] [log, users]
      DELETE FROM orders                                             | trigger audit    | [log, orders] [log, orders]
      CALL archive(1)                                                | procedure archive | [log, orders] [log, orders]
      SELECT bump(1)  FROM log                                       | function bump    | [log, users] [users]
      CALL missing()                                                 | procedure missing | any
      SELECT other.f(1)                                              | function other.f | any
      SELECT GET_LOCK(USER(), 1)                                     | USER             | [] []
          UPDATE users SET age = CONNECTION_ID()                         | CONNECTION_ID    | [users] [users]
      EXECUTE s                                                      | EXECUTE          | any
      XA COMMIT 'x'                                                  | XA               | any
      """)
  void namesTheReasonAndWhatItMightTouch(String sql, String reason, String touched) {
    shop.change(
        "CREATE TRIGGER audit AFTER DELETE ON orders FOR EACH ROW INSERT log VALUES (USER())");
    shop.change("CREATE PROCEDURE archive(n INT) DELETE FROM orders WHERE id = n");
    shop.change(
        "CREATE FUNCTION bump(n INT) RETURNS INT BEGIN UPDATE users SET age = n; RETURN n; END");
    Command.Unmodelled command = (Command.Unmodelled) shop.command(sql);
    assertThat(command.reason()).contains(reason);
    assertThat(
            command.touchesAny() ? "any" : names(command.reads()) + " " + names(command.writes()))
        .isEqualTo(touched);
    assertThat(shop.command("UPDATE orders SET total = 1")).isInstanceOf(Command.Update.class);
  }

  private static List<String> names(List<TableName> tables) {
    return tables.stream().map(TableName::name).toList();
  }

  private static String nested(String before, String inner, String after, int depth) {
    return before.repeat(depth) + inner + after.repeat(depth);
  }

  private static Stream<String> nestings(int depth) {
    return Stream.of(
        nested("(", "id = 1", ") AND age", depth),
        nested("COALESCE(", "id", ", 1)", depth),
        nested("CASE WHEN id THEN 1 ELSE ", "2", " END", depth),
        nested("CASE WHEN ", "id", " = 1 THEN 1 END", depth),
        nested("id IN (SELECT id FROM users WHERE ", "1", ")", depth),
        nested("(SELECT ", "id", ")", depth),
        nested("(", "SELECT 1", ")", depth),
        "EXISTS (" + nested("SELECT id FROM (", "SELECT 1 AS id", ") t", depth) + ")",
        "EXISTS (SELECT 1 FROM " + nested("(", "log", ")", depth) + ")",
        nested("NOT ", "id", "", depth),
        nested("- ", "id", "", depth),
        nested("", "id", " + 1", depth),
        nested("", "id", " = 1", depth));
  }

  static Stream<String> large() {
    return Stream.concat(
        nestings(60),
        Stream.of(
            "id IN (1" + ", 2".repeat(100_000) + ")",
            "id = 1" + " OR id = 2 AND age = 3".repeat(2_000),
            "(id, age) IN ((1, 2)" + ", (3, 4)".repeat(2_000) + ")"));
  }

  static Stream<String> tooLarge() {
    return Stream.concat(
        nestings(20_000),
        Stream.of(
            nested("(", "id", " BETWEEN 1 AND 2)", 60),
            nested("CASE ", "id", " WHEN 1 THEN 1 WHEN 2 THEN 2 END", 60),
            "EXISTS ("
                + nested("SELECT id + id AS id FROM (", "SELECT id FROM users", ") t", 60)
                + ")",
            "EXISTS (WITH t AS (SELECT 1)"
                + ", t AS (SELECT 1 FROM t a, t b)".repeat(60)
                + " SELECT 1 FROM t)"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("large")
  void modelsLargeConditions(String condition) {
    assertThat(shop.command("SELECT 1 FROM users WHERE " + condition).getClass())
        .isEqualTo(Command.Select.class);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooLarge")
  void refusesWhatIsPastItsLimits(String condition) {
    Command.Unmodelled command =
        (Command.Unmodelled) shop.command("SELECT 1 FROM users WHERE " + condition);
    assertThat(command.reason()).contains("deep");
    assertThat(names(command.reads())).contains("users");
  }

  @Test
  void modelsAnInsertOfManyRows() {
    Command command =
        shop.command("INSERT INTO users (id, name) VALUES (1, 'a')" + ", (2, NULL)".repeat(50_000));
    assertThat(((Command.Insert) command).rows()).hasSize(50_001);
  }

  @Test
  void noTruncatedStatementMakesItFail() {
    for (String sql :
        List.of(
            "WITH a (x) AS (SELECT 1) SELECT DISTINCT CAST(u.id AS CHAR(3)), SUM(age) OVER (ORDER BY id ROWS 1 PRECEDING) FROM users u USE INDEX (by_name) LEFT JOIN a ON x = 0x1 WHERE name NOT LIKE 'a\\'' ESCAPE '!' AND NOW() - INTERVAL 1 DAY IS NOT NULL /*!50000 LIMIT 1 */ FOR UPDATE",
            "INSERT INTO `users` (id, name) VALUES (@`a` := -1, _utf8 b'1') AS n ON DUPLICATE KEY UPDATE age = TRIM(LEADING 'a' FROM n.name) RETURNING *",
            "DELETE u.* FROM users u JOIN orders USING (id) WHERE (1, 2) IN (SELECT 1, 2 UNION SELECT 3, 4)")) {
      for (int end = 0; end <= sql.length(); end++) {
        if (shop.command(sql.substring(0, end)) instanceof Command.Unmodelled command) {
          assertThat(command.bug()).as(sql.substring(0, end)).isFalse();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      BEGIN DECLARE n INT; END                      | INSERT users (id) VALUES (1)        | DECLARE
      SET @last = NEW.id                            | INSERT users (id) VALUES (1)        | session
      SET NEW.age = LAST_INSERT_ID()                | INSERT users (id) VALUES (1)        | session
      DELETE FROM users                             | INSERT users (id) VALUES (1)        | firing statement uses
      UPDATE log, orders SET line = ''              | INSERT users (id) VALUES (1)        | join
      SET NEW.age = 1                               | INSERT IGNORE users (id) VALUES (1) | IGNORE
      SET NEW.age = 1                               | REPLACE users (id) VALUES (1)       | REPLACE
      """)
  void saysWhyATriggerIsNotRun(String body, String sql, String reason) {
    shop.change("CREATE TRIGGER odd BEFORE INSERT ON users FOR EACH ROW " + body);
    assertThat(((Command.Unmodelled) shop.command(sql)).reason())
        .contains("the trigger odd", reason);
  }
}
