package dev.augur.replay;

import static dev.augur.replay.Sketch.DONE;
import static dev.augur.replay.Sketch.accounts;
import static dev.augur.replay.Sketch.count;
import static dev.augur.replay.Sketch.row;
import static dev.augur.replay.Sketch.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.predictor.result.Witness;
import dev.augur.proxy.Upstream;
import dev.augur.replay.ReplayResult.Outcome;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Cell;
import dev.augur.trace.Database.StoredObject.Kind;
import dev.augur.trace.InputException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The recorded database is still on the server, and every witness here tries to reach it. */
class ConfinementTest {
  private static TestDatabase live;
  private static Replayer replayer;

  @BeforeAll
  static void connect() {
    live =
        TestServer.shared()
            .createDatabase(
                "CREATE TABLE account (id INT PRIMARY KEY, balance INT)",
                "INSERT INTO account VALUES (1, 100), (2, 200)");
    replayer = Sketch.replayer();
  }

  @AfterEach
  void theLiveDatabaseIsUntouched() {
    assertThat(live.query("SELECT * FROM account"))
        .containsExactly(List.of("1", "100"), List.of("2", "200"));
    assertThat(live.query("SHOW TABLES")).containsExactly(List.of("account"));
  }

  @AfterAll
  static void close() {
    replayer.close();
    live.close();
  }

  private static String named(String sql) {
    return sql.replace("{live}", live.name())
        .replace("{LIVE}", live.name().toUpperCase(Locale.ROOT));
  }

  private static String expect(Outcome outcome, Sketch sketch) {
    ReplayResult result = replayer.replay(sketch.witness());
    assertThat(result.outcome()).as(result.reason()).isEqualTo(outcome);
    return result.reason();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE {live}.account SET balance = 0 WHERE id = 1",
        "update `{LIVE}`.`account` set `{LIVE}`.account.balance = 0 where account.id = 1;",
        "UPDATE \"{live}\".\"account\" SET balance = 0 WHERE id = 1",
        "UPDATE {live} /* ' */ .\n account SET balance = 0 WHERE id = 1",
        "UPDATE /*!50000 {live}.*/ account SET balance = 0 WHERE id = 1",
        "UPDATE LOW_PRIORITY IGNORE ({live}.account) SET balance = 0 WHERE id = 1",
        "UPDATE account a JOIN account b ON a.id = b.id, {live}.account c SET c.balance = 0"
            + " WHERE c.id = 1",
        "UPDATE account a USE INDEX FOR ORDER BY (PRIMARY), {live}.account c SET c.balance = 0"
            + " WHERE c.id = 1",
        "UPDATE account a STRAIGHT_JOIN {live}.account c SET c.balance = 0 WHERE c.id = 1",
        "DELETE FROM {live}.account WHERE id = 1",
        "DELETE {live}.account.* FROM {live}.account WHERE id = 1",
        "DELETE FROM {live}.account USING {live}.account WHERE id = 1",
        "INSERT {live}.account(id) VALUES (3)",
        "REPLACE INTO {live}.account SET id = 3",
        "INSERT INTO {live}.account SELECT 3, MAX(a.id) FROM {live}.account a"
      })
  void aWriteThatNamesTheDatabaseGoesToScratchOrIsRefused(String sql) {
    expect(Outcome.SERIALIZABLE, accounts(live.name()).step('A', named(sql), count(1)));
    assertThat(expect(Outcome.REFUSED, accounts("shop").step('A', named(sql), count(1))))
        .contains("which was not recorded");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USE {live}",
        "DROP DATABASE {live}",
        "/*!50000 DROP DATABASE {live} */",
        "TRUNCATE {live}.account",
        "CREATE TABLE {live}.planted (id INT)",
        "SELECT 1; DELETE FROM account",
        "BEGIN NOT ATOMIC END",
        "CALL {live}.wipe()",
        "SELECT {live}.wipe()",
        "SELECT wipe()",
        "SELECT NEXT VALUE FOR other.counter",
        "EXECUTE IMMEDIATE 'DELETE FROM {live}.account'",
        "SET STATEMENT sql_mode = '' FOR DELETE FROM {live}.account",
        "SELECT 1 \\G"
      })
  void refusesWhatOnlyAnEditedTraceHolds(String sql) {
    expect(Outcome.REFUSED, accounts(live.name()).step('A', named(sql), DONE));
    expect(Outcome.REFUSED, accounts(live.name()).setUp(named(sql)).step('A', "BEGIN", DONE));
  }

  @Test
  void aStringStaysAStringWithoutBackslashEscapes() {
    expect(
        Outcome.SERIALIZABLE,
        accounts(live.name())
            .step('A', "SET sql_mode = 'NO_BACKSLASH_ESCAPES'", DONE)
            .step(
                'A',
                named(
                        "UPDATE (SELECT 'a\\') x, {live}.account SET balance = 0 -- ') x, account SET")
                    + " balance = 0",
                count(2)));
  }

  @Test
  void aDefaultDatabaseThatWasNotRecordedIsNotUsed() {
    Witness delete = accounts(live.name()).step('A', "DELETE FROM account", count(2)).witness();
    Witness elsewhere = accounts("shop").witness();
    Witness witness = new Witness(elsewhere.trace(), delete.units(), delete.steps(), false);
    assertThat(replayer.replay(witness).outcome()).isEqualTo(Outcome.SERIALIZABLE);
  }

  @Test
  void aViewReachesScratchOrIsRefused() {
    String view = named("CREATE VIEW {live}.v AS SELECT id, balance FROM `{live}`.account");
    expect(Outcome.CONFIRMED, accounts(live.name()).object(Kind.VIEW, "v", view).lostUpdate("v"));
    expect(Outcome.REFUSED, accounts("shop").object(Kind.VIEW, "v", view).lostUpdate("v"));
  }

  @Test
  void aTriggerWritesOnlyToScratchDatabases() {
    String trigger =
        named("CREATE TRIGGER t AFTER %s ON account FOR EACH ROW DELETE FROM {live}.account");
    expect(
        Outcome.REFUSED,
        accounts("shop")
            .object(Kind.TRIGGER, "t", trigger.formatted("UPDATE"))
            .lostUpdate("account"));
    expect(
        Outcome.CONFIRMED,
        accounts("shop")
            .in(live.name())
            .table("account", "id INT", "id")
            .in("shop")
            .object(Kind.TRIGGER, "t", trigger.formatted("UPDATE"))
            .lostUpdate("account"));
    expect(
        Outcome.CONFIRMED,
        accounts("shop")
            .object(Kind.TRIGGER, "t", trigger.formatted("INSERT"))
            .lostUpdate("account"));
  }

  @Test
  void aForeignKeyNeverPointsAtALiveTable() {
    String elements = named("id INT, FOREIGN KEY (id) REFERENCES `{live}`.`account` (id)");
    assertThat(
            expect(
                Outcome.ERROR,
                accounts("shop")
                    .table("card", elements, "id")
                    .step('A', "INSERT INTO card VALUES (1)", count(1))))
        .contains("error 1452");
  }

  @Test
  void aDefinitionOrARowCannotBreakOut() {
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .define(
                "planted",
                named("CREATE TABLE {live}.planted (note TEXT)"),
                "note",
                List.of(row(new Cell.Numeric("1 + 1"))))
            .step('A', "SELECT * FROM planted", value("1 + 1")));
    for (String rest :
        List.of("ENGINE=MRG_MyISAM", "SELECT * FROM {live}.account", "VALUES (1)", "; DO 1")) {
      expect(
          Outcome.REFUSED,
          accounts("shop")
              .define("planted", named("CREATE TABLE planted (id INT) " + rest), "id", List.of())
              .step('A', "DELETE FROM planted", DONE));
    }
  }

  @Test
  void needsNoMoreThanTheGrantThatItAsksFor() {
    String user = live.name();
    TestServer server = live.server();
    Upstream upstream = new Upstream(server.host(), server.port(), user, "throwaway", null, true);
    Witness witness =
        accounts(live.name())
            .object(Kind.VIEW, "v", "CREATE VIEW v AS SELECT id, balance FROM account")
            .nextKey(5)
            .step('A', "DO NOW()", DONE)
            .lostUpdate("v")
            .witness();
    live.execute("CREATE USER " + user + " IDENTIFIED BY 'throwaway'");
    try {
      try (Replayer denied = Replayer.connect(upstream.toString(), upstream.connector())) {
        assertThatThrownBy(() -> denied.replay(witness))
            .isInstanceOf(InputException.class)
            .hasMessageContaining("replay needs GRANT");
      }
      live.execute("GRANT ALL ON `augur\\_replay\\_%`.* TO " + user);
      try (Replayer granted = Replayer.connect(upstream.toString(), upstream.connector())) {
        ReplayResult result = granted.replay(witness);
        assertThat(result.isConfirmed()).as(result.reason()).isTrue();
      }
    } finally {
      live.execute("DROP USER " + user);
    }
  }

  @Test
  void namedLocksAreNotTheApplications() throws SQLException {
    try (Connection application = live.connect();
        Statement statement = application.createStatement()) {
      statement.execute(named("DO GET_LOCK('{live}', 0)"));
      expect(
          Outcome.SERIALIZABLE,
          accounts("shop")
              .step('A', named("SELECT IS_FREE_LOCK('{live}')"), value(1))
              .step('A', named("SELECT `get_lock`('{live}', 0)"), value(1))
              .step('A', named("SELECT RELEASE_LOCK('{live}')"), value(1)));
    }
  }
}
