package dev.augur.replay;

import static dev.augur.replay.Sketch.DONE;
import static dev.augur.replay.Sketch.accounts;
import static dev.augur.replay.Sketch.count;
import static dev.augur.replay.Sketch.row;
import static dev.augur.replay.Sketch.rows;
import static dev.augur.replay.Sketch.value;
import static dev.augur.trace.IsolationLevel.READ_COMMITTED;
import static dev.augur.trace.IsolationLevel.REPEATABLE_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.proxy.Upstream;
import dev.augur.replay.ReplayResult.Outcome;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Cell;
import dev.augur.trace.Database.StoredObject.Kind;
import dev.augur.trace.InputException;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One replayer serves all these tests, so each also meets what the others left behind. */
class ReplayerTest {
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

  private static Sketch readSkew(IsolationLevel level) {
    return accounts("shop")
        .at(level)
        .step('A', "BEGIN", DONE)
        .step('A', "SELECT balance FROM account WHERE id = 1", value(100))
        .step('B', "UPDATE account SET balance = balance + 1", count(2))
        .step('A', "SELECT balance FROM account WHERE id = 2", value(201))
        .step('A', "COMMIT", DONE);
  }

  @Test
  void confirmsALostUpdateAgainAndAgain() {
    for (int round = 0; round < 2; round++) {
      assertThat(expect(Outcome.CONFIRMED, accounts("shop").lostUpdate("account")))
          .contains("REPEATABLE READ");
    }
  }

  @Test
  void runsEachTransactionAtItsOwnLevel() {
    expect(Outcome.CONFIRMED, readSkew(READ_COMMITTED));
    assertThat(expect(Outcome.OTHER_RESPONSE, readSkew(REPEATABLE_READ)))
        .isEqualTo("Step 4 (A: SELECT balance FROM account WHERE id = 2) gave (200), not (201).");
  }

  @Test
  void theWitnessesLevelOverridesARecordedOne() {
    expect(
        Outcome.CONFIRMED,
        accounts("shop")
            .step('A', "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE", DONE)
            .lostUpdate("account"));
  }

  @Test
  void reportsALockWait() {
    assertThat(
            expect(
                Outcome.BLOCKED,
                accounts("shop").at(IsolationLevel.SERIALIZABLE).lostUpdate("account")))
        .contains("Step 5", "had to wait for a lock");
    expect(Outcome.CONFIRMED, accounts("shop").lostUpdate("account"));
  }

  @Test
  void aRowThatAnEarlierRunLeftAndReplayDeletedBlocksNobody() {
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop").step('A', "INSERT INTO account VALUES (7, 0)", count(1)));
    String lockGap = "SELECT id FROM account WHERE id = 7 FOR UPDATE";
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .step('A', "BEGIN", DONE)
            .step('A', lockGap, rows())
            .step('B', lockGap, rows())
            .step('A', "COMMIT", DONE));
  }

  @Test
  void doesNotWaitForANamedLock() {
    expect(
        Outcome.BLOCKED,
        accounts("shop")
            .step('A', "SELECT GET_LOCK('job', 0)", value(1))
            .step('B', "SELECT GET_LOCK(CONCAT('j', 'ob'), 3600)", value(1))
            .step('A', "SELECT RELEASE_LOCK('job')", value(1)));
  }

  @Test
  void reportsAnErrorUnlessItWasPredicted() {
    String insert = "INSERT INTO account VALUES (2, 0)";
    assertThat(expect(Outcome.ERROR, accounts("shop").step('A', insert, count(1))))
        .contains("error 1062");
    expect(
        Outcome.CONFIRMED,
        accounts("shop").step('A', insert, new Response.Failure(1062, "")).lostUpdate("account"));
  }

  @Test
  void findsTheSerialOrderThatExplainsAnInterleavingUnlessSessionOrderForbidsIt() {
    Sketch sketch =
        accounts("shop")
            .step('C', "SELECT balance FROM account WHERE id = 1", value(100))
            .step('B', "UPDATE account SET balance = 7 WHERE id = 1", count(1))
            .step('A', "SELECT balance FROM account WHERE id = 1", value(7));
    assertThat(expect(Outcome.SERIALIZABLE, sketch)).contains("C, B, A");
    expect(Outcome.CONFIRMED, sketch.inSessionOrder());
  }

  @Test
  void countsRowsAsTheRecordedConnectionDid() {
    Sketch sketch =
        accounts("shop")
            .step('A', "UPDATE account SET balance = 100", count(1))
            .countingChangedRows();
    expect(Outcome.SERIALIZABLE, sketch);
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop").step('A', "UPDATE account SET balance = 100", count(2)));
  }

  @Test
  void otherKeysAndAnotherClockAreNoDifference() {
    Sketch sketch =
        accounts("shop")
            .table(
                "note",
                "id INT AUTO_INCREMENT PRIMARY KEY, made DATETIME(6) DEFAULT CURRENT_TIMESTAMP(6)",
                "id made")
            .variable("time_zone", "+01:00")
            .setUp("SET time_zone = '+05:30'")
            .nextKey(70)
            .step('B', "INSERT INTO note () VALUES (), ()", count(2))
            .nextKey(40)
            .step('A', "INSERT INTO note () VALUES ()", count(1))
            .nextMakesAnew(2)
            .step(
                'A',
                "SELECT id, made, UUID() FROM note WHERE id <> 70",
                rows(
                    row(71, "2031-02-03 08:35:06.789012", "?"),
                    row(40, "2031-02-03 08:35:06.789012", "?")));
    assertThat(expect(Outcome.SERIALIZABLE, sketch)).contains("B, A");
  }

  @Test
  void loadsAndReadsEveryKindOfValueAsTheWireSpellsIt() {
    List<Cell> values =
        row(
            0,
            2,
            new Cell.Bytes(new byte[] {1}),
            new Cell.Bytes(new byte[] {0, -1, 39}),
            "0000-00-00 00:00:00",
            "2027-03-28 02:30:00.120",
            "-12:00:01.50",
            2027,
            "1.50",
            "1e20",
            "it's \\ \"é😀\"\n",
            Cell.NULL,
            "00042",
            "18446744073709551615",
            3);
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .table(
                "kinds",
                """
                a INT AUTO_INCREMENT PRIMARY KEY, b TINYINT(1), c BIT(1), d BLOB, e DATETIME,
                f DATETIME(3), g TIME(2), h YEAR, i DECIMAL(5,2), j DOUBLE,
                k TEXT COLLATE utf8mb4_bin, l INT, m INT(5) ZEROFILL, n BIGINT UNSIGNED,
                o INT GENERATED ALWAYS AS (abs(b) + 1) VIRTUAL, KEY by_text (k(10))""",
                "a b c d e f g h i j k l m n o",
                values)
            .step('A', "SELECT * FROM kinds", rows(values))
            .step('A', "SELECT CAST('2027-01-01' AS DATETIME(2))", value("2027-01-01 00:00:00.00"))
            .step('A', "SELECT DATABASE()", value("shop")));
  }

  @Test
  void followsViewsAndForeignKeysAcrossDatabases() {
    Sketch sketch =
        accounts("shop")
            .object(Kind.VIEW, "rich", "CREATE VIEW rich AS select * from everyone where id = 2")
            .object(
                Kind.VIEW,
                "everyone",
                "CREATE ALGORITHM=UNDEFINED DEFINER=`gone`@`%` SQL SECURITY DEFINER VIEW"
                    + " `shop`.`everyone` (`id`) AS select `shop`.`account`.`id` AS `id` from"
                    + " `shop`.`account`")
            .in("bank")
            .table(
                "card",
                "owner INT, FOREIGN KEY (owner) REFERENCES `shop`.`account` (id)",
                "owner",
                row(1))
            .step('A', "SELECT * FROM shop.rich", value(2))
            .step('A', "DELETE FROM shop.account WHERE id = 1", new Response.Failure(1451, ""));
    expect(Outcome.SERIALIZABLE, sketch);
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop").step('A', "DELETE FROM account WHERE id = 1", count(1)));
  }

  @Test
  void restoresTheRowsThatACascadeRemoved() {
    String follows = "id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES %s (id) ON DELETE CASCADE";
    assertThat(
            expect(
                Outcome.SERIALIZABLE,
                accounts("shop")
                    .table("wallet", follows.formatted("account"), "id", row(1))
                    .table("coin", follows.formatted("wallet"), "id", row(1))
                    .step('B', "SELECT id FROM coin", value(1))
                    .step('A', "DELETE FROM account", count(2))
                    .step('C', "SELECT id FROM coin", rows())))
        .contains("B, A, C");
  }

  @Test
  void remakesATableWhoseDefinitionChanged() {
    expect(Outcome.CONFIRMED, accounts("shop").lostUpdate("account"));
    expect(
        Outcome.SERIALIZABLE,
        new Sketch()
            .in("shop")
            .table("account", "name TEXT", "name", row("ada"))
            .step('A', "SELECT * FROM account", value("ada")));
  }

  @Test
  void usesTheRecordedSqlMode() {
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .variable("sql_mode", "ANSI_QUOTES,PIPES_AS_CONCAT,NO_BACKSLASH_ESCAPES")
            .step(
                'A', "SELECT \"balance\" || '\\\\' FROM \"account\" WHERE id = 1", value("100\\")));
  }

  @Test
  void usesAUnitsOwnSettings() {
    expect(
        Outcome.SERIALIZABLE,
        accounts("shop")
            .setUp("SET NAMES utf8mb4 COLLATE utf8mb4_bin, @own = 7, net_write_timeout = 600")
            .setUp("SET SESSION sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES'")
            .step(
                'A',
                "SELECT @own, 'a' = 'A', '\\\\' FROM \"account\" LIMIT 1",
                rows(row(7, 0, "\\"))));
  }

  @Test
  void saysWhatItCannotTellAtAPortableLevel() {
    expect(Outcome.CONFIRMED, readSkew(READ_COMMITTED).portable());
    assertThat(expect(Outcome.OTHER_LEVEL, readSkew(REPEATABLE_READ).portable()))
        .contains("neither confirm nor refute", "gave (200), not (201)");
  }

  @Test
  void aWrongPasswordGetsOneLine() {
    TestServer server = TestServer.shared();
    Upstream wrong =
        new Upstream(server.host(), server.port(), server.user(), "not-the-password", null, true);
    assertThatThrownBy(() -> Replayer.connect(wrong.toString(), wrong.connector()))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(wrong + ": Access denied")
        .hasMessageNotContaining("not-the-password");
  }
}
