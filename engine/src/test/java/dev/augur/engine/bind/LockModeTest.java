package dev.augur.engine.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.sql.LockMode;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lock mode that the binder gives the table {@code t} is the one that the server takes. */
class LockModeTest {
  private static final String[] SCHEMA = {
    "CREATE TABLE t (id INT PRIMARY KEY, v INT)",
    "CREATE TABLE u (id INT PRIMARY KEY, v INT)",
    "CREATE VIEW sorted AS SELECT id, v + 1 AS w FROM t ORDER BY v",
    "CREATE VIEW counted AS SELECT id, COUNT(*) AS n FROM t GROUP BY id"
  };

  private static TestDatabase database;

  @BeforeAll
  static void createTables() {
    database = TestServer.shared().createDatabase(SCHEMA);
    database.execute("INSERT t VALUES (1, 1)", "INSERT u VALUES (1, 1)");
  }

  @AfterAll
  static void dropTables() {
    database.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM t",
        "SELECT * FROM u, t LOCK IN SHARE MODE",
        "SELECT * FROM (SELECT * FROM t) d FOR UPDATE",
        "WITH c AS (SELECT * FROM t) SELECT * FROM c FOR UPDATE",
        "SELECT * FROM sorted FOR UPDATE",
        "SELECT * FROM u LEFT JOIN sorted USING (id) FOR UPDATE",
        "SELECT * FROM counted FOR UPDATE",
        "SELECT * FROM u WHERE id IN (SELECT id FROM t) FOR UPDATE",
        "SELECT * FROM t UNION SELECT * FROM u FOR UPDATE",
        "SELECT * FROM u UNION SELECT * FROM t ORDER BY 1 FOR UPDATE",
        "(SELECT (SELECT v FROM u) FROM t) FOR UPDATE",
        "SET @a = (SELECT v FROM t)",
        "SELECT v INTO @a FROM t",
        "UPDATE u SET v = (SELECT v FROM t)",
        "UPDATE u SET v = 4 WHERE id IN (SELECT id FROM t)",
        "UPDATE u JOIN t USING (id) SET u.v = 3",
        "UPDATE u JOIN t USING (id) SET t.v = 3",
        "DELETE FROM u WHERE id IN (SELECT id FROM t)",
        "DELETE u FROM u JOIN t USING (id)",
        "INSERT u VALUES (2, (SELECT v FROM t))",
        "REPLACE u SELECT 2, v FROM t"
      })
  void agreesWithTheServer(String sql) throws SQLException {
    Shop shop = new Shop();
    Arrays.stream(SCHEMA).forEach(shop::change);
    LockMode mode =
        shop.command(sql).accesses().stream()
            .filter(access -> access.table().name().name().equals("t"))
            .findFirst()
            .orElseThrow()
            .lockMode();
    assertThat(List.of(taken(sql, "READ COMMITTED"), taken(sql, "REPEATABLE READ")))
        .isEqualTo(
            mode == LockMode.SOURCE_OF_WRITE
                ? List.of(LockMode.NONE, LockMode.SHARED)
                : List.of(mode, mode));
  }

  private static LockMode taken(String sql, String level) throws SQLException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SET TRANSACTION ISOLATION LEVEL " + level);
      statement.execute("BEGIN");
      statement.execute(sql);
      String share = database.server().isMariaDb() ? "LOCK IN SHARE MODE" : "FOR SHARE";
      LockMode mode =
          isRefused(share)
              ? LockMode.EXCLUSIVE
              : isRefused("FOR UPDATE") ? LockMode.SHARED : LockMode.NONE;
      statement.execute("ROLLBACK");
      return mode;
    }
  }

  private static boolean isRefused(String clause) {
    return database.query("SELECT id FROM t " + clause + " SKIP LOCKED").isEmpty();
  }
}
