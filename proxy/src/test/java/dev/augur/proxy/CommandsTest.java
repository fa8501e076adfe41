package dev.augur.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.JdbcStatement;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class CommandsTest {
  private static final String TABLE =
      "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(20), data BLOB)";

  @TempDir Path folder;

  @Test
  void aPacketOfSeveralStatementsGivesAnEventForEachThatRan() throws SQLException {
    String program =
        "CREATE PROCEDURE p() BEGIN IF 1 THEN SELECT IF(1, ';', 2); END IF; SELECT CASE 1 WHEN 1 THEN 2 END; END";
    try (Rig rig = new Rig(folder, TABLE);
        Connection connection = rig.connect("mariadb?allowMultiQueries=true")) {
      assertThatThrownBy(
              () ->
                  Rig.execute(
                      connection,
                      "DO 1; "
                          + program
                          + "; CALL p(); BEGIN; INSERT INTO t (id) VALUES (1), (2); SELECT nothing; DO 2;"))
          .isInstanceOf(SQLException.class);
      List<Event.Statement> all = Rig.statements(rig.trace(), "");
      List<Event.Statement> run = all.subList(all.size() - 6, all.size());
      assertThat(run)
          .extracting(Event.Statement::sql)
          .containsExactly(
              "DO 1",
              program,
              "CALL p()",
              "BEGIN",
              "INSERT INTO t (id) VALUES (1), (2)",
              "SELECT nothing");
      assertThat(run)
          .extracting(statement -> statement.context().inTransaction())
          .containsExactly(false, false, false, true, true, true);
      assertThat(run.get(2).response()).isInstanceOf(Response.Several.class);
      assertThat(run.get(4).response()).isEqualTo(new Response.Count(2, 0));
    }
  }

  @Test
  void aCursorsRowsBelongToItsStatementThoughOthersCameBetween() throws SQLException {
    try (Rig rig = new Rig(folder, TABLE, "INSERT INTO t (id) VALUES (1), (2), (3)");
        Connection connection = rig.connect("mysql?useCursorFetch=true&defaultFetchSize=1");
        PreparedStatement select = connection.prepareStatement("SELECT id FROM t")) {
      ResultSet rows = select.executeQuery();
      while (rows.next()) {
        Rig.execute(connection, "UPDATE t SET name = 'x'");
      }
      select.executeQuery().next();
      List<Event.Statement> statements = Rig.statements(rig.trace(), " t");
      statements = statements.subList(statements.size() - 5, statements.size());
      assertThat(Rig.rows(statements.get(0))).hasSize(3);
      assertThat(statements.get(4).response()).isInstanceOf(Response.Unseen.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mysql", "mysql?useServerPrepStmts=true"})
  void queryAttributesAreNotParameters(String driver) throws SQLException {
    try (Rig rig = new Rig(folder);
        Connection connection = rig.connect(driver);
        PreparedStatement select = connection.prepareStatement("SELECT ? AS answer")) {
      select.unwrap(JdbcStatement.class).setAttribute("tag", "value");
      select.unwrap(JdbcStatement.class).setAttribute("number", 5);
      select.setInt(1, 42);
      select.execute();
      Event.Statement statement = Rig.statements(rig.trace(), "AS answer").get(0);
      assertThat(statement.sql() + statement.parameters())
          .isIn("SELECT 42 AS answer[]", "SELECT ? AS answer[Numeric[text=42]]");
    }
  }

  @ParameterizedTest
  @CsvSource({"latin1, Cp1252, é€", "sjis, SJIS, 表ソ", "gbk, GBK, 中文", "koi8r, KOI8_R, жук"})
  void textIsReadInTheConnectionsCharacterSet(String name, String encoding, String text)
      throws SQLException {
    try (Rig rig = new Rig(folder, TABLE);
        Connection connection =
            rig.connect(
                "mysql?characterEncoding=" + encoding + "&characterSetResults=" + encoding)) {
      assertThat(Rig.value(connection, "SELECT @@character_set_client")).isEqualTo(name);
      Rig.execute(
          connection,
          "INSERT INTO t (id, name) VALUES (1, '" + text + "')",
          "SELECT name AS `" + text + "` FROM t");
      assertThat(Rig.statements(rig.trace(), text))
          .extracting(Event.Statement::response)
          .containsExactly(
              new Response.Count(1, 0),
              new Response.Rows(List.of(text), List.of(List.of(new Cell.Text(text)))));
    }
  }

  @Test
  void resetAndChangeOfUserClearTheSession() throws SQLException {
    TestServer server = TestServer.shared();
    try (Rig rig = new Rig(folder, TABLE);
        Connection first = rig.connect("mariadb?useResetConnection=true");
        Connection second = rig.connect("mysql")) {
      for (Connection connection : List.of(first, second)) {
        Rig.execute(connection, "SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE", "BEGIN");
      }
      first.unwrap(org.mariadb.jdbc.Connection.class).reset();
      second.unwrap(JdbcConnection.class).changeUser(server.user(), server.password());
      Rig.execute(second, "SELECT 'é' AS later");
      Trace trace = rig.trace();
      // MariaDB's driver resets only MariaDB's servers.
      assertThat(trace.events())
          .filteredOn(Event.Reset.class::isInstance)
          .hasSize(server.isMariaDb() ? 2 : 1);
      assertThat(Rig.statements(trace, "'é' AS later").get(0).context())
          .isEqualTo(
              new Context(
                  rig.database().name(), IsolationLevel.REPEATABLE_READ, true, true, false, null));
    }
  }

  /** The server is the judge: a SERIALIZABLE transaction's plain read takes a lock. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE",
        "SET TRANSACTION READ WRITE, ISOLATION LEVEL SERIALIZABLE; SELECT 1; DO 1",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT * FROM t",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT id INTO @x FROM t",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT COUNT(*) FROM information_schema.processlist",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT 1 FROM information_schema.engines, t",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SET @x = (SELECT MAX(id) FROM t)",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT (SELECT MAX(id) FROM t) FROM DUAL",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; WITH c AS (SELECT EXTRACT(YEAR FROM CURRENT_DATE) y) SELECT * FROM c, (SELECT 1) d",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; COMMIT",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; BEGIN; ROLLBACK",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; BEGIN; COMMIT AND CHAIN",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; BEGIN",
        "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
        "SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE; BEGIN; COMMIT",
        "BEGIN; SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE",
        "BEGIN; SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE; COMMIT",
        "SET @@LEVEL_VARIABLE = 'serializable'; BEGIN; COMMIT",
        "SET @@LEVEL_VARIABLE = 'serializable'",
        "SET @@session.LEVEL_VARIABLE := 3; BEGIN; COMMIT",
        "SET sql_mode = CONCAT('', ''), LEVEL_VARIABLE = SERIALIZABLE; BEGIN; COMMIT",
        "SET LOCAL LEVEL_VARIABLE = 3; SET LEVEL_VARIABLE = DEFAULT",
        "SET LEVEL_VARIABLE = 3; SET @old = @@LEVEL_VARIABLE; SET LEVEL_VARIABLE = 1; /*!40101 SET LEVEL_VARIABLE = @old */"
      })
  void theIsolationLevelIsTheServers(String script) throws SQLException {
    String variable = TestServer.shared().isMariaDb() ? "tx_isolation" : "transaction_isolation";
    try (Rig rig = new Rig(folder, TABLE, "INSERT INTO t (id) VALUES (1)");
        Connection connection = rig.connect("mariadb");
        Connection judge = rig.database().connect()) {
      Rig.execute(connection, script.replace("LEVEL_VARIABLE", variable).split("; "));
      Rig.execute(connection, "BEGIN", "SELECT id AS probe FROM t");
      boolean locked =
          Rig.value(judge, "SELECT COUNT(*) FROM t FOR UPDATE SKIP LOCKED").equals("0");
      assertThat(
              Rig.statements(rig.trace(), "probe").get(0).context().isolation()
                  == IsolationLevel.SERIALIZABLE)
          .isEqualTo(locked);
    }
  }

  @Test
  void theCurrentDatabaseAndEscapingAreFollowed() throws SQLException {
    try (Rig rig = new Rig(folder);
        TestDatabase other = TestServer.shared().createDatabase();
        Connection connection = rig.connect("mariadb")) {
      connection.setCatalog(other.name());
      Rig.execute(
          connection,
          "DO 1",
          "USE `" + rig.database().name() + "`",
          "SET sql_mode = 'NO_BACKSLASH_ESCAPES'",
          "DO '\\'",
          "DROP DATABASE " + rig.database().name(),
          "DO 3");
      List<Event.Statement> probes = Rig.statements(rig.trace(), "DO ");
      assertThat(probes)
          .extracting(probe -> probe.context().database())
          .containsExactly(other.name(), rig.database().name(), null);
      assertThat(probes)
          .extracting(probe -> probe.context().backslashEscapes())
          .containsExactly(true, false, false);
    }
  }

  @Test
  void aFailedPipelinedPrepareLeavesTheDecoderInStep() throws SQLException {
    try (Rig rig = new Rig(folder, TABLE);
        Connection connection = rig.connect("mariadb?useServerPrepStmts=true")) {
      try (PreparedStatement good = connection.prepareStatement("SELECT ? AS good");
          PreparedStatement bad = connection.prepareStatement("SELECT missing, ?, ?")) {
        good.setInt(1, 1);
        good.execute();
        bad.setInt(1, 1);
        bad.setInt(2, 1);
        assertThatThrownBy(bad::execute).isInstanceOf(SQLException.class);
        good.execute();
      }
      assertThat(Rig.statements(rig.trace(), "AS good")).hasSize(2);
    }
  }

  @Test
  void noPasswordReachesTheTrace() throws SQLException, IOException {
    try (Rig rig = new Rig(folder);
        Connection connection = rig.connect("mariadb?allowMultiQueries=true");
        Statement statement = connection.createStatement()) {
      String user = "'" + rig.database().name() + "'@'%'";
      Rig.execute(
          connection,
          "DO 1; CREATE USER " + user + " IDENTIFIED BY 'hunter1'",
          "ALTER USER " + user + " IDENTIFIED /* hunter2 */ BY \"hunter3\"",
          "SET @change = 'ALTER USER " + user.replace("'", "''") + " IDENTIFIED BY ''hunter4'''",
          "SHOW CREATE USER " + user,
          "DROP USER " + user);
      for (String sql :
          List.of(
              "SET PASSWORD FOR " + user + " = PASSWORD('hunter5')",
              "CREATE USER x IDENTIFIED BY hunter6")) {
        assertThatThrownBy(() -> statement.execute(sql)).isInstanceOf(SQLException.class);
      }
      assertThatThrownBy(() -> rig.database().server().connect(rig.address(), "missing_database"))
          .isInstanceOf(SQLException.class);
      assertThat(Rig.statements(rig.trace(), "<redacted>")).hasSize(5);
      assertThat(Files.readString(rig.file()))
          .doesNotContain(
              "hunter",
              "IDENTIFIED BY PASSWORD",
              "IDENTIFIED WITH",
              TestServer.shared().password());
    }
  }
}
