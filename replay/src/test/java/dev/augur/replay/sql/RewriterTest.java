package dev.augur.replay.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.text.Quoting;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RewriterTest {
  private static final ScratchNames NAMES = new ScratchNames("augur_replay_x", List.of("shop"));
  private static final Rewriter REWRITER = new Rewriter(NAMES, false, false);

  private static final List<String> COLUMNS_ONLY =
      List.of(
          "SELECT shop.id , shop.* FROM shop WHERE shop.id IN ( SELECT t.a FROM t )",
          "SELECT t.a FROM t JOIN u ON ( t.a = u.a ) AND u.a > t.a , t x ORDER BY t.a , u.a",
          "SELECT TRIM( t.a FROM u.a ) , COUNT( t.a ) FROM t , u GROUP BY t.a , u.a HAVING t.a",
          "SELECT STRAIGHT_JOIN t.a FROM t USE INDEX FOR GROUP BY ( PRIMARY ) , u FOR UPDATE",
          "SELECT d.a FROM ( SELECT t.a FROM t UNION SELECT u.a FROM u LIMIT 1 ) d , ( t , u )",
          "WITH c ( a ) AS ( SELECT t.a FROM t ) SELECT c.a FROM c LEFT JOIN u USING ( a )",
          "UPDATE t JOIN u ON t.a = u.a SET t.a = 1 , u.a = 2 WHERE t.a = 3",
          "DELETE t.* FROM t , u WHERE t.a = u.a",
          "INSERT INTO t ( a ) SELECT u.a FROM u ON DUPLICATE KEY UPDATE t.a = 1 , t.a = u.a",
          "INSERT INTO t ( a ) VALUES ( 1 ) RETURNING t.a , t.a",
          "SET @a = 1 , SESSION time_zone = '+00:00' , @@session.autocommit = 0");

  @Test
  void leavesATablesNameAloneEvenIfADatabaseHasItToo() {
    for (String sql : COLUMNS_ONLY) {
      assertThat(REWRITER.statement(sql).sql()).isEqualTo(sql);
    }
  }

  @Test
  void spellsTokensSoThatTheServerReadsTheSameOnes() {
    assertThat(REWRITER.statement("SELECT/* c */1--/**/1, \"a\\\"'\", N'b', 1.e1FROM 1e1x").sql())
        .isEqualTo("SELECT 1- - 1, 'a\"''', N'b', 1.e1 FROM `1e1x`");
  }

  @Test
  void keepsOnlyTheSettingsThatChangeWhatSqlMeans() {
    assertThat(REWRITER.statement("SET sql_log_bin = 0, character_set_client = gbk").sql())
        .isEqualTo("DO 0");
    assertThat(
            REWRITER
                .statement("SET wait_timeout = 1, NAMES gbk, sql_log_off = 1, @a = 2, x = 3")
                .sql())
        .isEqualTo("SET character_set_connection = gbk, @a = 2");
    assertThat(REWRITER.statement("SET NAMES 'utf8mb4' COLLATE 'utf8mb4_bin'").sql())
        .isEqualTo("SET collation_connection = 'utf8mb4_bin'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "SET GLOBAL sql_mode = ''",
        "SET @@global.sql_mode = ''",
        "SET @a = 1, PERSIST sql_mode = ''",
        "SET GLOBAL TRANSACTION READ ONLY",
        "SET PASSWORD = 'x'",
        "SET CHARACTER SET gbk",
        "SET DEFAULT ROLE admin",
        "SELECT 1 INTO OUTFILE 'rows.txt'",
        "SELECT 1 /*!INTO*/ DUMPFILE 'rows.txt'",
        "LOAD DATA INFILE 'rows.txt' INTO TABLE t",
        "SELECT LOAD_FILE('rows.txt')",
        "START SLAVE",
        "LOCK INSTANCE FOR BACKUP",
        "LOCK TABLES t READ, other.t WRITE",
        "SELECT 1 FROM .t, other.t",
        "SELECT 1 FROM {oj other.t}",
        "SELECT 1 IN (TABLE other.t)",
        "SELECT SETVAL(other.s, 1)",
        "SELECT other.s.nextval",
        "SELECT @'a\\' FROM other.t -- '",
        "SELECT ?"
      })
  void refuses(String sql) {
    assertThatThrownBy(() -> REWRITER.statement(sql)).isInstanceOf(RefusedSql.class);
  }

  /**
   * The server's own parser is the judge: when it reads a name as a database's, it says that this
   * database or table is missing. Statements are only prepared.
   */
  @Test
  void whatItLetsThroughNamesNoOtherDatabase() throws SQLException {
    List<String> words = new ArrayList<>(List.of(String.join(" ", COLUMNS_ONLY).split(" ")));
    words.addAll(List.of(".", "TABLE", "NATURAL", "CHARACTER", "WINDOW", "/*!", "*/", "`", "'"));
    Random random = new Random(1);
    int acceptedAndParsed = 0;
    try (TestDatabase database =
            TestServer.shared()
                .createDatabase(
                    "CREATE TABLE t (a INT PRIMARY KEY)",
                    "CREATE TABLE u (a INT)",
                    "CREATE TABLE shop (id INT)");
        Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (int round = 0; round < Integer.getInteger("augur.mutations", 4000); round++) {
        List<String> tokens =
            new ArrayList<>(
                List.of(COLUMNS_ONLY.get(random.nextInt(COLUMNS_ONLY.size())).split(" ")));
        for (int edits = random.nextInt(3); edits > 0; edits--) {
          tokens.add(random.nextInt(tokens.size()), words.get(random.nextInt(words.size())));
        }
        tokens.set(
            random.nextInt(tokens.size()),
            random.nextInt(4) == 0 ? ", augur_none.t" : "augur_none.t");
        String sql;
        try {
          sql = REWRITER.statement(String.join(" ", tokens)).sql();
        } catch (RefusedSql refused) {
          continue;
        }
        try {
          statement.execute("PREPARE p FROM " + Quoting.string(sql));
          acceptedAndParsed++;
        } catch (SQLException failure) {
          acceptedAndParsed += failure.getErrorCode() == 1064 ? 0 : 1;
          assertThat(failure.getMessage())
              .as(sql)
              .doesNotContain("Table 'augur_none.", "Unknown database");
        }
      }
    }
    assertThat(acceptedAndParsed).isGreaterThan(100);
  }
}
