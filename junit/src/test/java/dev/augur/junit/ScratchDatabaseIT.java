package dev.augur.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ScratchDatabaseIT {
  private final TestServer server = TestServer.shared();
  private final TestDatabase real = server.createDatabase(Jar.SCHEMA);
  private final ScratchDatabase copy =
      ScratchDatabase.copyOf(real.jdbcUrl("mysql"), server.user(), server.password());
  private final HikariDataSource pool = Pools.to(copy.jdbcUrl());

  @AfterEach
  void theRealDatabaseIsAsItWas() {
    pool.close();
    copy.close();
    try (real) {
      assertThat(real.query("SELECT * FROM jar")).containsExactly(List.of("Café", "100"));
      assertThat(real.query("SHOW TABLES")).hasSize(1);
    }
  }

  @Test
  void aRaceFailsWithItsDamage() {
    Jar jar = new Jar(pool, false);
    assertThatThrownBy(() -> copy.assertNoRace(() -> jar.take(30), () -> jar.take(50)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("coins = 70", "coins = 20", "held before UPDATE jar");
  }

  @Test
  void aLockMakesItPass() throws SQLException {
    Jar jar = new Jar(pool, true);
    copy.assertNoRace(() -> jar.take(30), () -> jar.take(50));
    assertThat(number("SELECT coins FROM jar")).isEqualTo(100);
  }

  @Test
  void aCallThatReturnsFalseHasRefused() throws SQLException {
    copy.assertNoRace(() -> takeIfUnchanged(30), () -> takeIfUnchanged(50));
    assertThatThrownBy(
            () ->
                copy.assertNoRace(
                    () -> "ignored " + takeIfUnchanged(30), () -> "ignored " + takeIfUnchanged(50)))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void aServersErrorFailsUnlessItIsExpected() throws SQLException {
    update("CREATE TABLE guest (name VARCHAR(9) PRIMARY KEY)");
    Work invite =
        () -> {
          if (number("SELECT COUNT(*) FROM guest") == 0) {
            update("INSERT INTO guest VALUES ('a')");
          }
        };
    assertThatThrownBy(() -> copy.assertNoRace(invite, invite))
        .hasMessageContaining("duplicate key");
    copy.expecting(SQLIntegrityConstraintViolationException.class).assertNoRace(invite, invite);
  }

  @Test
  void callsThatNeverReachTheCopyDoNotPass() {
    Work elsewhere = () -> real.query("SELECT * FROM jar");
    assertThatThrownBy(() -> copy.assertNoRace(elsewhere, elsewhere))
        .hasMessageContaining("could not be tried");
  }

  @Test
  void callsThatAlwaysThrowDoNotPass() {
    Work broken = () -> update("UPDATE jar SET missing = 1");
    assertThatThrownBy(() -> copy.assertNoRace(broken, broken))
        .hasMessageContaining("could not be tried");
  }

  private boolean takeIfUnchanged(int coins) throws SQLException {
    int seen = number("SELECT coins FROM jar");
    return update("UPDATE jar SET coins = " + (seen - coins) + " WHERE coins = " + seen) == 1;
  }

  private int number(String query) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getInt(1);
    }
  }

  private int update(String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }
}
