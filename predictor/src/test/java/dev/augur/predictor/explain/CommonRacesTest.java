package dev.augur.predictor.explain;

import static dev.augur.predictor.explain.FailingFindings.assertFails;
import static dev.augur.predictor.explain.FailingFindings.assertPasses;
import static dev.augur.predictor.explain.FailingFindings.failing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Races that applications are often reported to have, each beside its fix or a harmless neighbour.
 */
class CommonRacesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE wallet (id INT PRIMARY KEY, coins INT, bonus_at DATETIME, seen_at DATETIME, tags JSON);
      INSERT INTO wallet VALUES (1, 50, '2026-12-01 09:10:11', '2026-12-01 09:10:11', '["a"]'), (2, 9, NULL, NULL, NULL);
      CREATE TABLE batch (id INT PRIMARY KEY, closed BOOL, parts_count INT, score INT, stock INT);
      INSERT INTO batch VALUES (1, FALSE, 2, 7, 2);
      CREATE TABLE part (id INT PRIMARY KEY, done BOOL, place INT);
      INSERT INTO part VALUES (11, FALSE, 1), (12, FALSE, 2);
      CREATE TABLE seat (id INT AUTO_INCREMENT PRIMARY KEY, batch_id INT, wallet_id INT, UNIQUE (batch_id, wallet_id));
      CREATE TABLE pass (id INT PRIMARY KEY, expires INT); INSERT INTO pass VALUES (1, 1810000000);
      CREATE TABLE hits (page INT PRIMARY KEY, n INT);
      CREATE TABLE lease (id INT PRIMARY KEY, holder VARCHAR(9), label VARCHAR(9));
      INSERT INTO lease VALUES (1, 'gone', 'old')""";
  private static final String WALLET = "SELECT * FROM wallet WHERE id = 1";
  private static final String CREDIT = "UPDATE wallet SET coins = coins + 10 WHERE id = 2";
  private static final String OPEN_PARTS = "SELECT COUNT(*) FROM part WHERE NOT done";
  private static final String BATCH = "SELECT * FROM batch WHERE id = 1";

  private static Scenario run() {
    return Scenario.schema(SCHEMA);
  }

  private static String finish(int part) {
    return "UPDATE part SET done = TRUE WHERE id = " + part;
  }

  @Test
  void twoPartsThatEndAtOnceLeaveTheirBatchOpen() {
    String close = "UPDATE batch SET closed = TRUE WHERE id = 1";
    assertFails(
        run().transaction(finish(11), OPEN_PARTS).transaction(finish(12), OPEN_PARTS, close),
        LeftUndone.REASON);
    assertPasses(run().request(finish(11), OPEN_PARTS).request(finish(12), OPEN_PARTS, close));
    assertPasses(
        run().transaction(finish(11), OPEN_PARTS).transaction(finish(12), OPEN_PARTS, BATCH));
  }

  @Test
  void aRefusedUnitWouldHaveChangedTheRowThatIsLeft() {
    assertFails(
        run().transaction(OPEN_PARTS, finish(11)).transaction(OPEN_PARTS), KnownLimit.REASON);
    String locked = OPEN_PARTS + " FOR UPDATE";
    assertPasses(run().transaction(locked, finish(11)).transaction(locked));
    assertPasses(run().transaction(OPEN_PARTS, finish(11)));
  }

  @Test
  void aRefusedUnitWouldHaveInsertedItsOwnValues() {
    String taken = "SELECT COUNT(*) FROM seat WHERE batch_id = 1";
    String take = "INSERT INTO seat (batch_id, wallet_id) VALUES (1, 1)";
    assertFails(
        run().request(WALLET, taken, take).request("SELECT * FROM wallet WHERE id = 2", taken),
        KnownLimit.REASON);
    String locked = taken + " FOR UPDATE";
    assertPasses(run().transaction(WALLET, locked, take).transaction(WALLET, locked));
  }

  @Test
  void aStampThatStopsTheNextRequestIsACheck() {
    String stamp = "UPDATE wallet SET bonus_at = NOW() WHERE id = 1";
    assertFails(run().request(WALLET, CREDIT, stamp).request(WALLET), KnownLimit.REASON);
    assertPasses(run().request(WALLET, CREDIT, stamp).request(WALLET, CREDIT, stamp));
    assertPasses(run().request(WALLET, stamp).request(WALLET));
    assertPasses(run().request(WALLET, CREDIT, stamp.replace("bonus", "seen")).request(WALLET));
  }

  @Test
  void aTestInTheSelectListIsACheck() {
    String add = "UPDATE wallet SET tags = JSON_ARRAY_APPEND(tags, '$', 'b') WHERE id = 1";
    String query = "SELECT %s FROM wallet WHERE id = 1";
    assertFails(run().request(query.formatted("JSON_CONTAINS(tags, '\"b\"')"), add), "server test");
    assertFails(run().request(query.formatted("JSON_LENGTH(tags) < 2"), add), "server test");
    assertPasses(run().request(query.formatted("JSON_LENGTH(tags)"), add));
  }

  @Test
  void aShiftFromAStalePlaceIsNoGuard() {
    String place = "SELECT place FROM part WHERE id = 12";
    String shift = "UPDATE part SET place = place + 1 WHERE place >= 2";
    assertFails(run().request(place, shift), "shifts other rows");
    assertPasses(run().request(place, shift + " AND id = 12"));
  }

  @Test
  void anUpsertMendsAMissedRowButNotTheWorkBesideIt() {
    String look = "SELECT n FROM hits WHERE page = 4";
    String upsert = "INSERT INTO hits VALUES (4, 1) ON DUPLICATE KEY UPDATE n = n + 1";
    assertPasses(run().request(look, upsert));
    assertFails(run().request(look, upsert, CREDIT), "which rows");
  }

  @Test
  void aRowThatIsSweptAwayUnprocessedIsLost() {
    String list = "SELECT * FROM part WHERE NOT done";
    String sweep = "DELETE FROM part WHERE NOT done";
    String add = "INSERT INTO part VALUES (13, FALSE, 3)";
    Options alone = Predictions.NO_TWINS;
    assertThat(Predictions.of(run().request(list, CREDIT, sweep).request(add), alone).findings())
        .extracting(Finding::rank)
        .contains(Rank.MEDIUM);
    assertThat(Predictions.of(run().request(list, sweep).request(add), alone).findings())
        .extracting(Finding::rank)
        .containsOnly(Rank.LOW);
  }

  @Test
  void anInsertThatCountsAgainIsAGuard() {
    String taken = "SELECT COUNT(*) FROM seat WHERE batch_id = 1";
    String take = "INSERT INTO seat (batch_id, wallet_id) SELECT 1, %d FROM DUAL";
    String guarded = take + " WHERE (" + taken + ") < 5";
    assertPasses(run().request(taken, guarded.formatted(1)).request(taken, guarded.formatted(2)));
    assertFails(
        run().request(taken, take.formatted(1)).request(taken, take.formatted(2)), "which rows");
  }

  @Test
  void anExpiryIsComputedOnlyIfItMovesByWholeHours() {
    String look = "SELECT * FROM pass WHERE id = 1";
    assertPasses(run().request(look, "UPDATE pass SET expires = 1810000501 WHERE id = 1"));
    assertFails(
        run().request(look, "UPDATE pass SET expires = 1810086400 WHERE id = 1"), "is stored");
  }

  @Test
  void whatAWriteCopiesFromAnotherTableCanGoWrong() {
    String number = "INSERT INTO seat (batch_id) VALUES ((SELECT score FROM batch WHERE id = 1))";
    String raise = "UPDATE batch SET score = score + 1 WHERE id = 1";
    assertFails(run().request(number, raise), Ranking.WRONG_ROWS);
    assertPasses(run().transaction(raise, number));
    String archive = "INSERT INTO hits SELECT id, place FROM part";
    assertFails(
        run()
            .request(archive, "DELETE FROM part")
            .request("INSERT INTO part VALUES (13, FALSE, 3)"),
        Ranking.WRONG_ROWS);
  }

  @Test
  void anUntaggedCreditBelongsToTheClaimBesideIt() {
    String close = "UPDATE batch SET closed = TRUE WHERE id = 1";
    assertFails(run().on("a", BATCH, close, CREDIT), "state of a row");
    assertFails(run().on("a", BATCH).on("b", CREDIT).on("a", close), "state of a row");
    assertPasses(run().on("a", CREDIT, BATCH, close));
    assertPasses(run().on("a", BATCH, close).pause(Duration.ofSeconds(2)).on("a", CREDIT));
  }

  @Test
  void aPointerToTheLatestRowCanEndBehind() {
    String schema =
        """
        CREATE TABLE topic (id INT PRIMARY KEY, last_post_id INT); INSERT INTO topic VALUES (7, NULL);
        CREATE TABLE post (id INT AUTO_INCREMENT PRIMARY KEY, n INT)""";
    for (String total : List.of("MAX(id)", "COUNT(*)")) {
      Scenario scenario = Scenario.schema(schema);
      for (int key = 1; key <= 2; key++) {
        scenario.request(
            "INSERT INTO post (n) VALUES (0)",
            "SELECT " + total + " FROM post",
            "UPDATE topic SET last_post_id = " + key + " WHERE id = 7");
      }
      assertThat(failing(scenario).isEmpty()).as(total).isEqualTo(total.equals("COUNT(*)"));
    }
  }

  @Test
  void aCounterCacheIsNoStock() {
    String lower = "UPDATE batch SET %1$s = %1$s - 1 WHERE id = 1";
    for (String column : List.of("parts_count", "stock")) {
      Scenario scenario = run();
      for (int part : List.of(11, 12)) {
        scenario.request(BATCH, finish(part) + " AND NOT done", lower.formatted(column));
      }
      assertThat(failing(scenario).isEmpty()).as(column).isEqualTo(column.equals("parts_count"));
    }
  }

  @Test
  void aLeaseThatChangesHandsIsAState() {
    String look = "SELECT * FROM lease WHERE id = 1";
    assertFails(
        run().request(look, "UPDATE lease SET holder = 'me' WHERE id = 1", CREDIT),
        "state of a row");
    assertPasses(run().request(look, "UPDATE lease SET label = 'me' WHERE id = 1", CREDIT));
  }

  @Test
  void aCountOfOneIsATotalWhereALargerNumberStood() {
    String store = "UPDATE batch SET %s = 1 WHERE id = 1";
    String count = "SELECT COUNT(*) FROM hits";
    String add = "INSERT INTO hits VALUES (%d, 0)";
    for (String column : List.of("stock", "closed")) {
      Scenario scenario = run().request(add.formatted(5), count, store.formatted(column));
      ValueFlow flows = new Inference(false).valueFlow(scenario.units().all().get(0));
      assertThat(flows.into(2)).as(column).hasSize(column.equals("stock") ? 1 : 0);
    }
  }
}
