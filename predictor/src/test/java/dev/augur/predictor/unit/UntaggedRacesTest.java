package dev.augur.predictor.unit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Rank;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Programs without tags, on each kind of pool: the racy ones fail the run, and their fixes pass.
 */
class UntaggedRacesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE jar (id INT PRIMARY KEY, coins INT, version INT);
      CREATE TABLE member (id INT AUTO_INCREMENT PRIMARY KEY, email VARCHAR(40), jar_id INT);
      CREATE TABLE lease (name VARCHAR(9) PRIMARY KEY, holder VARCHAR(9));
      CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, what VARCHAR(9));
      INSERT INTO jar VALUES (1, 100, 1), (2, 100, 1); INSERT INTO lease VALUES ('jar', NULL)""";
  private static final String READ = "SELECT coins FROM jar WHERE id = 1";
  private static final String WRITE = "UPDATE jar SET coins = 70 WHERE id = 1";
  private static final String LOG = "INSERT INTO log (what) VALUES ('x')";

  /** How the application gets a connection for each transaction. */
  private enum Pool {
    SINGLE,
    ROTATING,
    PINGING,
    PADDED
  }

  /** Transactions are parted by a bar, and the statements of one by semicolons. */
  private static boolean fails(String program, Pool pool) {
    Scenario scenario = Scenario.schema(SCHEMA);
    int turn = 0;
    for (String transaction : program.split("\\|", -1)) {
      String connection = pool == Pool.ROTATING ? "c" + turn++ % 3 : "c";
      if (pool == Pool.PINGING) {
        scenario.ping(connection);
      } else if (pool == Pool.PADDED) {
        scenario.on("other", LOG, "SELECT coins FROM jar WHERE id = 2").on(connection, LOG, LOG);
      }
      scenario.on(connection, transaction.split(";", -1));
    }
    return Predictions.of(scenario, Options.defaults().withFixes(false)).findings().stream()
        .anyMatch(finding -> finding.rank() != Rank.LOW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        READ + "|" + WRITE,
        "BEGIN;"
            + READ
            + ";COMMIT|BEGIN;SELECT id FROM jar WHERE id = 1 FOR UPDATE;"
            + WRITE
            + ";COMMIT",
        "BEGIN;" + READ + ";" + LOG + ";COMMIT|" + WRITE,
        READ + " FOR UPDATE|" + WRITE,
        READ + "|UPDATE jar SET version = 9 WHERE id = 1|" + WRITE,
        "SELECT coins INTO @c FROM jar WHERE id = 1;UPDATE jar SET coins = @c + 5 WHERE id = 1",
        "SELECT @c := coins FROM jar WHERE id = 1|" + WRITE,
        "SET @c = (" + READ + ");UPDATE jar SET coins = @c + 5 WHERE id = 1",
        "DELETE FROM member WHERE jar_id = 1|INSERT INTO member (jar_id) VALUES (1)",
        "SELECT 1 FROM member WHERE email = 'a'|INSERT INTO member (email) VALUES ('a')",
        "SELECT COUNT(*) FROM member WHERE jar_id = 1|BEGIN;SELECT version FROM jar WHERE id = 1;INSERT INTO member (jar_id) VALUES (1);COMMIT",
        "SELECT id FROM jar WHERE id = 1 AND coins >= 100|UPDATE jar SET coins = coins - 100 WHERE id = 1",
        "UPDATE lease SET holder = 'me' WHERE name = 'jar'|"
            + READ
            + "|"
            + WRITE
            + "|UPDATE lease SET holder = NULL WHERE name = 'jar'"
      })
  void aRacyProgramFails(String program) {
    assertThat(Pool.values()).allMatch(pool -> fails(program, pool));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        READ + "|BEGIN;" + READ + " FOR UPDATE;" + WRITE + ";COMMIT|" + READ,
        "SELECT * FROM jar WHERE id = 1|UPDATE jar SET coins = 70, version = 2 WHERE id = 1 AND version = 1",
        READ + "|UPDATE jar SET coins = coins - 100 WHERE id = 1 AND coins >= 100",
        "SELECT GET_LOCK('jar', 5);" + READ + ";" + WRITE + ";SELECT RELEASE_LOCK('jar')",
        "UPDATE lease SET holder = 'me' WHERE name = 'jar' AND holder IS NULL|"
            + READ
            + "|"
            + WRITE
            + "|UPDATE lease SET holder = NULL WHERE name = 'jar'"
      })
  void itsFixPasses(String program) {
    assertThat(Pool.values()).noneMatch(pool -> fails(program, pool));
  }
}
