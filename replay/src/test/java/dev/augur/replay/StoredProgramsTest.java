package dev.augur.replay;

import static dev.augur.replay.Sketch.DONE;
import static dev.augur.replay.Sketch.accounts;
import static dev.augur.replay.Sketch.count;
import static dev.augur.replay.Sketch.row;
import static dev.augur.replay.Sketch.rows;
import static dev.augur.replay.Sketch.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.augur.replay.ReplayResult.Outcome;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Database.StoredObject.Kind;
import dev.augur.trace.Response;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Triggers, functions, sequences and temporary tables, and races that only leave other rows. */
class StoredProgramsTest {
  private static Replayer replayer;

  @BeforeAll
  static void connect() {
    replayer = Sketch.replayer();
  }

  @AfterAll
  static void close() {
    replayer.close();
  }

  private static String expect(Outcome outcome, Sketch sketch) {
    ReplayResult result = replayer.replay(sketch.witness());
    assertThat(result.outcome()).as(result.reason()).isEqualTo(outcome);
    return result.reason();
  }

  private static Sketch onUpdate(String body) {
    return accounts("shop")
        .object(
            Kind.TRIGGER,
            "watch",
            "CREATE DEFINER=`a`@`%` TRIGGER watch BEFORE UPDATE ON account FOR EACH ROW " + body);
  }

  static Sketch audited() {
    return onUpdate(
            """
            BEGIN
              -- Nobody may owe.
              IF CASE WHEN NEW.balance < 0 THEN 1 ELSE 0 END THEN
                SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'in debt; refused';
              ELSEIF NEW.balance > 500 THEN SET NEW.balance = 500;
              ELSE INSERT INTO shop.audit VALUES (OLD.balance, NEW.balance);
              END IF;
            END""")
        .table("audit", "was INT, now INT", "was now", row(0, 0))
        .object(
            Kind.TRIGGER,
            "twice",
            "CREATE TRIGGER twice BEFORE INSERT ON audit FOR EACH ROW SET NEW.now = 2 * NEW.now");
  }

  @Test
  void triggersFireForTheStepsButNotForTheStartingRows() {
    expect(
        Outcome.CONFIRMED,
        audited()
            .lostUpdate("account")
            .step('A', "UPDATE account SET balance = -1", new Response.Failure(1644, ""))
            .step('A', "SELECT * FROM audit", rows(row(0, 0), row(100, 250), row(125, 220))));
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop").step('A', "UPDATE account SET balance = -1", count(2)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CALL tidy()",
        "DELETE FROM other.account",
        "SET NEW.balance = (SELECT 1 FROM other.account)",
        "SET NEW.balance = other.f(1)",
        "SET GLOBAL max_connections = 151",
        "SET sql_mode = ''",
        "BEGIN DECLARE CONTINUE HANDLER FOR SQLEXCEPTION DELETE FROM account; END",
        "WHILE 1 DO SET NEW.balance = 1; END WHILE",
        "IF NEW.case THEN CALL tidy END THEN SET NEW.balance = 1; END IF",
        "IF CASE WHEN end THEN REPLACE('a', 'b', 'c') END THEN CALL tidy; END IF"
      })
  void aTriggerThatDoesMoreIsRefused(String body) {
    expect(Outcome.REFUSED, onUpdate(body).lostUpdate("account"));
  }

  @Test
  void theFiringRowIsNeverTakenForADatabase() {
    assertThat(expect(Outcome.ERROR, onUpdate("DELETE FROM old.account").lostUpdate("account")))
        .contains("1064");
  }

  @Test
  void aFunctionIsCreatedWithTheTablesThatItReads() {
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .object(
                Kind.FUNCTION,
                "worth",
                """
                CREATE DEFINER=`a`@`%` FUNCTION `worth`(who INT(11) UNSIGNED, unit VARCHAR(3) CHARSET utf8mb4)
                RETURNS varchar(20) CHARSET utf8mb4 COLLATE utf8mb4_general_ci READS SQL DATA
                BEGIN
                  DECLARE held, fee INT DEFAULT 1;
                  SELECT balance INTO held FROM account WHERE id = who;
                  RETURN CONCAT(held - fee, unit);
                END""")
            .step('A', "SELECT worth(1, 'p'), shop.worth(2, 'c')", rows(row("99p", "199c"))));
  }

  @Test
  void sequencesAndALimitForOneStatement() {
    assumeTrue(TestServer.shared().isMariaDb(), "MySQL has neither");
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .define(
                "ids", "CREATE TABLE `ids` (increment BIGINT) SEQUENCE=1", "increment", List.of())
            .table("slip", "id INT DEFAULT nextval(`shop`.`ids`) PRIMARY KEY, n INT", "id n")
            .step('A', "INSERT INTO slip (n) VALUES (1)", count(1))
            .step('A', "INSERT INTO slip VALUES (NEXT VALUE FOR ids, 2)", count(1))
            .step(
                'A',
                "SET STATEMENT SQL_SELECT_LIMIT=1 FOR SELECT n FROM slip ORDER BY n",
                value(1)));
  }

  @Test
  void temporaryTables() {
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .step(
                'A',
                "CREATE TEMPORARY TABLE rich AS SELECT id FROM shop.account WHERE balance > 150",
                count(1))
            .step('A', "CREATE TEMPORARY TABLE IF NOT EXISTS seen (id INT PRIMARY KEY)", DONE)
            .step('A', "INSERT INTO seen SELECT id FROM rich", count(1))
            .step('A', "DROP TEMPORARY TABLE rich", DONE)
            .step('A', "SELECT id FROM seen", value(2)));
  }

  static Sketch crossed(String one, String other) {
    String set = "UPDATE account SET balance = %s WHERE id = %d";
    return accounts("shop")
        .step('A', set.formatted(one, 1), count(1))
        .step('B', set.formatted(other, 1), count(1))
        .step('B', set.formatted(other, 2), count(1))
        .step('A', set.formatted(one, 2), count(1));
  }

  @Test
  void theServerShowsThatNoSerialOrderLeavesTheRows() {
    assertThat(expect(Outcome.CONFIRMED, crossed("1", "2"))).contains("left other rows");
    expect(Outcome.SERIALIZABLE, crossed("balance + 1", "balance + 2"));
  }

  @Test
  void valuesThatTheServerMakesAnewAreNoDifference() {
    expect(Outcome.SERIALIZABLE, crossed("CRC32(UUID()) DIV 2", "CRC32(UUID()) DIV 2"));
  }
}
