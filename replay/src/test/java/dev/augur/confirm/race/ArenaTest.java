package dev.augur.confirm.race;

import static dev.augur.confirm.race.Racetrack.number;
import static dev.augur.confirm.race.Racetrack.run;
import static dev.augur.confirm.race.Racetrack.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.confirm.copy.Contents;
import dev.augur.confirm.result.Confirmation;
import dev.augur.trace.InputException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
  private static final String[] SCHEMA = {
    "CREATE TABLE item (id INT PRIMARY KEY, stock INT)",
    "INSERT INTO item VALUES (1, 10)",
    "CREATE VIEW shelf AS SELECT * FROM item",
    "CREATE PROCEDURE sell() UPDATE item SET stock = stock - 1"
  };

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mariadb:useServerPrepStmts=true",
        "mariadb:useCompression=true",
        "mysql:useServerPrepStmts=true&useCursorFetch=true&defaultFetchSize=1",
        "mysql:useCompression=true"
      })
  void everyWayOfNamingTheDatabaseLeadsToTheCopy(String driver) throws SQLException {
    try (Racetrack track = new Racetrack(SCHEMA)) {
      String name = track.database.name();
      String url =
          track
                  .database
                  .jdbcUrl(driver.split(":")[0])
                  .replace(track.server.address(), track.address)
              + "&allowMultiQueries=true&"
              + driver.split(":")[1];
      String sell = "UPDATE item SET stock = stock - 1";
      try (Connection connection = DriverManager.getConnection(url);
          PreparedStatement prepared =
              connection.prepareStatement("UPDATE `" + name + "`.item SET stock = stock - ?")) {
        run(
            connection,
            sell,
            "CALL " + name + ".sell()",
            "UPDATE shelf SET stock = stock - 1",
            "USE " + name + "; " + sell);
        connection.setCatalog("information_schema");
        connection.setCatalog(name);
        run(connection, sell);
        prepared.setInt(1, 1);
        prepared.addBatch();
        prepared.addBatch();
        prepared.executeBatch();
        run(
            connection,
            "SET sql_mode = 'NO_BACKSLASH_ESCAPES'",
            "DO '\\'; UPDATE " + name + ".item SET stock = stock - 1 -- '");

        assertThat(number(connection, "SELECT stock FROM " + name + ".item")).isEqualTo(2);
      }
      assertThat(track.database.query("SELECT stock FROM item")).containsExactly(List.of("10"));
    }
  }

  @Test
  void closingDropsTheCopyUnderAnOpenTransaction() throws SQLException {
    try (Racetrack track = new Racetrack(SCHEMA);
        Connection connection = track.connect()) {
      String copy = text(connection, "SELECT DATABASE()");
      run(connection, "BEGIN", "DELETE FROM item");

      track.arena.close();

      assertThat(track.database.query("SHOW DATABASES")).doesNotContain(List.of(copy));
    }
  }

  @Test
  void theCopyOfARunThatWasKilledIsDroppedButNotOneInUse() throws SQLException {
    String abandoned =
        "augur_replay_" + UUID.randomUUID().toString().replace("-", "").substring(16) + "app_1";
    try (Racetrack inUse = new Racetrack(SCHEMA[0], "CREATE DATABASE " + abandoned);
        Racetrack next = new Racetrack(SCHEMA[0]);
        Connection connection = inUse.connect()) {
      assertThat(next.database.query("SHOW DATABASES"))
          .doesNotContain(List.of(abandoned))
          .contains(List.of(text(connection, "SELECT DATABASE()")));
    }
  }

  @Test
  void aLoginThatMayNotUseTheCopyIsToldTheGrant() {
    try (Racetrack track = new Racetrack(SCHEMA[0])) {
      String name = track.database.name();
      track.database.execute(
          "CREATE USER " + name + " IDENTIFIED BY 'pw'", "GRANT ALL ON " + name + ".* TO " + name);
      String url =
          "jdbc:mariadb://%s/%s?allowPublicKeyRetrieval=true".formatted(track.address, name);
      try {
        assertThatThrownBy(
                () ->
                    track.twice(unused -> DriverManager.getConnection(url, name, "pw").isValid(0)))
            .isInstanceOf(InputException.class)
            .hasMessageContaining("GRANT ALL ON `augur\\_replay\\_%`.* TO '" + name + "'@");
      } finally {
        track.database.execute("DROP USER " + name);
      }
    }
  }

  @Test
  void restoringKeepsEveryKindOfValue() throws SQLException {
    String dump =
        "SELECT GROUP_CONCAT(HEX(k), d, t, f, HEX(b), HEX(l), j, g, e, ST_AsText(p), COALESCE(n, 'none')) FROM odd";
    try (Racetrack track =
            new Racetrack(
                "SET sql_mode = ''",
                "CREATE TABLE odd (k BINARY(2), d DATETIME(3), t TIME, f DOUBLE, b BIT(9), l VARCHAR(5) CHARSET latin1,"
                    + " j JSON, g INT AS (b + 1), e ENUM('x', 'y'), p POINT, n TINYINT(1), PRIMARY KEY (k, e))",
                "INSERT INTO odd (k, d, t, f, b, l, j, e, p) VALUES"
                    + " (x'ff00', 0, '-800:00:01', 1e-30, 300, 'é\\\\', '{\"a\": 1}', 'y', POINT(1, 2))");
        Connection connection = track.connect()) {
      Contents start = track.arena.contents();
      run(connection, "UPDATE odd SET n = 5");
      track.arena.restore(start);

      assertThat(text(connection, dump)).isEqualTo(track.database.query(dump).get(0).get(0));
    }
  }

  @Test
  void aTableThatAClientCreatesInTheCopyIsJudgedToo() throws SQLException {
    try (Racetrack track = new Racetrack();
        Connection setUp = track.connect()) {
      run(
          setUp,
          SCHEMA[0],
          SCHEMA[1],
          "CREATE TABLE log (stock INT)",
          "CREATE TRIGGER added AFTER INSERT ON item FOR EACH ROW INSERT INTO log VALUES (1)");

      Confirmation result =
          track.twice(
              connection ->
                  run(
                          connection,
                          "UPDATE item SET stock = "
                              + (number(connection, "SELECT stock FROM item") - 1))
                      > 0);

      assertThat(result.summary()).contains("item.stock ends as 9");
      assertThat(number(setUp, "SELECT COUNT(*) FROM log")).isZero();
      assertThat(track.twice(unused -> true).summary()).contains("sent no SQL");
      assertThat(track.twice(connection -> run(connection, "DELETE FROM absent") > 0).summary())
          .contains("does not succeed");
    }
  }
}
