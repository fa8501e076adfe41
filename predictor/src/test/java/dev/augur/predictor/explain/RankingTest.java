package dev.augur.predictor.explain;

import static dev.augur.predictor.result.Rank.HIGH;
import static dev.augur.predictor.result.Rank.LOW;
import static dev.augur.predictor.result.Rank.MEDIUM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule has a run in which it decides, and a neighbouring one in which it must not. */
class RankingTest {
  private static final String SCHEMA =
      """
      CREATE TABLE wallet (id INT PRIMARY KEY, coins INT, label VARCHAR(20), seen BIGINT, tags TEXT);
      INSERT INTO wallet VALUES (1, 50, 'old', 1799999001, '["a"]'), (2, 60, 'two', 1799999002, 'x');
      CREATE TABLE ticket (id INT PRIMARY KEY, status VARCHAR(9), used_at DATETIME, last_use DATETIME);
      INSERT INTO ticket VALUES (1, 'open', NULL, NULL), (2, 'open', NULL, NULL);
      CREATE TABLE room (id INT PRIMARY KEY, guests INT, capacity INT); INSERT INTO room VALUES (1, 3, 4);
      CREATE TABLE note (id INT AUTO_INCREMENT PRIMARY KEY, topic INT, body VARCHAR(60));
      CREATE TABLE audit_log (id INT AUTO_INCREMENT PRIMARY KEY, what VARCHAR(9));
      CREATE TABLE setting (owner INT, name VARCHAR(9), value VARCHAR(9));
      INSERT INTO setting VALUES (2, 'stock', '8'), (2, 'width', '8');
      CREATE TABLE counter (what CHAR(4) PRIMARY KEY, last INT); INSERT INTO counter VALUES ('room', 20);
      CREATE TABLE job (id INT PRIMARY KEY, due BIGINT, taken BOOL);
      INSERT INTO job VALUES (11, 1799999001, FALSE), (12, 1799999002, FALSE)""";

  private static final String WALLET = "SELECT * FROM wallet WHERE id = 1";
  private static final String TICKET = "SELECT * FROM ticket WHERE id = 1";
  private static final String CREDIT = wallet("coins = coins + 10");
  private static final String NOTE = "INSERT INTO note (topic) VALUES (7)";
  private static final String LOG = "INSERT INTO audit_log (what) VALUES ('done')";
  private static final String NOTES = "SELECT id FROM note WHERE topic = 7";
  private static final String COUNT = "SELECT COUNT(*) FROM note WHERE topic = 7";
  private static final String NOW = "'2027-01-15 08:00:01'";
  private static final String TOKEN = "'k3Vb9QzX7mT2pL8wR5nY1cD4'";

  /** The worst finding of the requests has this rank, and a reason with these words. */
  private record Case(
      String name, Rank rank, String reason, boolean twins, List<List<String>> requests) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static String wallet(String assignments) {
    return "UPDATE wallet SET " + assignments + " WHERE id = 1";
  }

  private static String ticket(String assignments) {
    return "UPDATE ticket SET " + assignments + " WHERE id = 1";
  }

  private static Case twice(String name, Rank rank, String reason, String... request) {
    return new Case(name, rank, reason, true, List.of(List.of(request)));
  }

  private static Case pair(
      String name, Rank rank, String reason, List<String> first, List<String> second) {
    return new Case(name, rank, reason, false, List.of(first, second));
  }

  private static List<String> visit(int id, String assignment) {
    return List.of("SELECT * FROM wallet", "UPDATE wallet SET " + assignment + " WHERE id = " + id);
  }

  private static List<String> poll(int id, String guard) {
    return List.of(
        "SELECT id FROM job WHERE NOT taken ORDER BY due",
        "UPDATE job SET taken = TRUE WHERE id = " + id + guard);
  }

  private static List<String> prefer(int id) {
    return List.of(
        "UPDATE ticket SET status = 'open'", "UPDATE ticket SET status = 'main' WHERE id = " + id);
  }

  static Stream<Case> storedValues() {
    return Stream.of(
        twice("a number that is computed", HIGH, "is stored", WALLET, wallet("coins = 40")),
        twice("a number that grows in place", LOW, "nothing shows", WALLET, CREDIT),
        twice(
            "a value in a variable",
            HIGH,
            "is stored",
            "SELECT coins INTO @c FROM wallet WHERE id = 1",
            wallet("coins = @c + 1")),
        pair(
            "a row that is saved back",
            HIGH,
            "writes back",
            List.of(WALLET, wallet("label = 'old', tags = 'b'")),
            List.of(wallet("label = 'new'"))),
        pair(
            "only the changed column saved",
            LOW,
            "",
            List.of(WALLET, wallet("label = 'mine'")),
            List.of(WALLET, wallet("label = 'theirs'"))),
        twice(
            "a total that is counted again",
            HIGH,
            "is stored",
            NOTE,
            COUNT,
            "UPDATE room SET guests = 1"),
        pair(
            "a list that is rebuilt",
            HIGH,
            "collection",
            List.of(WALLET, wallet("tags = '[\"a\",\"b\"]'")),
            List.of(WALLET, wallet("tags = '[\"a\",\"b\",\"c\"]'"))),
        twice(
            "the same list stored twice",
            LOW,
            "write the same",
            WALLET,
            wallet("tags = '[\"a\",\"b\"]'")),
        twice(
            "a list that gains a token",
            HIGH,
            "collection",
            WALLET,
            wallet("tags = '[\"a\",\"k3Vb9QzX7mT2pL8wR5nY1cD4\"]'")),
        pair(
            "a text that is added to",
            HIGH,
            "collection",
            List.of(WALLET, wallet("label = 'old hat'")),
            List.of(WALLET, wallet("label = 'old hat, mug'"))),
        twice(
            "a counter in a text",
            HIGH,
            "A number is computed",
            "SELECT value FROM setting WHERE name = 'stock'",
            "UPDATE setting SET value = '5' WHERE name = 'stock'"),
        twice(
            "a number that is a setting",
            LOW,
            "write the same",
            "SELECT value FROM setting WHERE name = 'width'",
            "UPDATE setting SET value = '5' WHERE name = 'width'"),
        twice(
            "an amount after a sum",
            MEDIUM,
            "which rows",
            "SELECT COALESCE(SUM(topic), 0) FROM note",
            NOTE),
        twice(
            "rows that are replaced",
            HIGH,
            "No serial order",
            "DELETE FROM note WHERE topic = 7",
            NOTE),
        pair("crossed writes", HIGH, "No serial order", prefer(1), prefer(2)),
        pair(
            "a reader that writes nothing",
            LOW,
            "writes nothing",
            List.of(WALLET, WALLET),
            List.of(wallet("coins = 1"))));
  }

  static Stream<Case> stamps() {
    return Stream.of(
        twice("a stamp in a number", LOW, "clock stamp", WALLET, wallet("seen = 1800000001"), NOTE),
        twice(
            "a number as large that is no time",
            HIGH,
            "is stored",
            WALLET,
            wallet("seen = 9000000001")),
        pair(
            "heartbeats",
            LOW,
            "clock stamp",
            visit(1, "seen = 1800000001"),
            visit(2, "seen = 1800000002")),
        twice("a first stamp", LOW, "clock stamp", TICKET, ticket("last_use = " + NOW), CREDIT),
        twice(
            "a date that marks a use",
            MEDIUM,
            "state of a row",
            TICKET,
            ticket("used_at = " + NOW),
            CREDIT),
        twice(
            "a due time that is acted on",
            MEDIUM,
            "to be due",
            "SELECT due FROM job WHERE id = 11 AND due < 1800009999",
            "INSERT INTO note (topic) VALUES (1799999001)",
            "UPDATE job SET due = 1800000007 WHERE id = 11"),
        twice(
            "a stamp that is only copied",
            LOW,
            "clock stamp",
            "SELECT due FROM job WHERE id = 11",
            "INSERT INTO note (topic) VALUES (1799999001)",
            "UPDATE job SET due = 1800000007 WHERE id = 11"));
  }

  static Stream<Case> checks() {
    String delete = "DELETE FROM ticket WHERE id = 1";
    String mark = ticket("used_at = " + NOW);
    List<String> fill = List.of("BEGIN", NOTE, ticket("status = 'full'"), "COMMIT");
    String setting = "INSERT INTO setting VALUES (1, 'theme', 'dark')";
    String settings = "SELECT * FROM setting WHERE owner = 1";
    return Stream.of(
        twice(
            "a counter that is read without a lock",
            HIGH,
            "is stored",
            "SELECT last FROM counter",
            "UPDATE counter SET last = 21"),
        twice("an absent row", MEDIUM, "which rows", NOTES, NOTE),
        twice("a page of a list", LOW, "one of a list", NOTES + " ORDER BY id LIMIT 10", NOTE),
        twice("the last key", LOW, "draw their keys", "SELECT MAX(id) FROM note", NOTE),
        twice("all settings", LOW, "one of a list", settings, setting),
        twice("one setting", MEDIUM, "which rows", settings + " AND name = 'theme'", setting),
        twice(
            "a status, and a credit",
            MEDIUM,
            "state of a row",
            TICKET,
            ticket("status = 'paid'"),
            CREDIT),
        twice(
            "a status, and a line in a log",
            LOW,
            "write the same",
            TICKET,
            ticket("status = 'paid'"),
            LOG),
        twice("a label, and a credit", LOW, "nothing shows", WALLET, wallet("label = 'new'"), NOTE),
        twice("a deletion, and a credit", MEDIUM, "which rows", TICKET, CREDIT, delete),
        new Case(
            "a status that the recording refuses",
            MEDIUM,
            "same code stopping",
            true,
            List.of(List.of(TICKET, ticket("status = 'paid'")), List.of(TICKET))),
        twice(
            "a deletion, and its tombstone",
            LOW,
            "write the same",
            TICKET,
            delete,
            "INSERT INTO note (topic, body) VALUES (1, 'Ticket')"),
        twice(
            "a deletion, and a row with its key",
            MEDIUM,
            "which rows",
            TICKET,
            delete,
            "INSERT INTO note (topic, body) VALUES (1, 'refund')"),
        pair(
            "a missed row that is deleted too",
            LOW,
            "goes on to delete",
            List.of(NOTES, "DELETE FROM note WHERE topic = 7", LOG),
            List.of(NOTE)),
        pair(
            "a missed row that stays",
            MEDIUM,
            "which rows",
            List.of(NOTES, delete),
            List.of(TICKET, NOTE)),
        pair(
            "two looks in one transaction",
            MEDIUM,
            "which rows",
            fill,
            List.of("BEGIN", COUNT, TICKET + " FOR UPDATE", mark, "COMMIT")),
        pair("two looks apart", LOW, "", fill, List.of(COUNT, TICKET, mark)),
        twice("a deletion alone", LOW, "write the same", TICKET, delete),
        pair(
            "an update of a row that has gone",
            LOW,
            "notices",
            List.of(TICKET, NOTE, ticket("status = 'paid'")),
            List.of(delete)));
  }

  static Stream<Case> quantities() {
    return Stream.of(
        twice(
            "a quantity that is spent",
            MEDIUM,
            "takes from it",
            WALLET,
            wallet("coins = coins - 5")),
        twice(
            "a quantity that is spent with a guard",
            LOW,
            "tests the stale",
            WALLET,
            wallet("coins = coins - 5") + " AND coins >= 5"),
        pair(
            "two quantities that cover each other",
            MEDIUM,
            "takes from it",
            visit(1, "coins = coins - 70"),
            visit(2, "coins = coins - 70")),
        twice(
            "a number beside its limit",
            MEDIUM,
            "its limit",
            "SELECT * FROM room",
            "UPDATE room SET guests = guests + 1"),
        twice(
            "a number without its limit",
            LOW,
            "nothing shows",
            "SELECT guests FROM room",
            "UPDATE room SET guests = guests + 1"),
        twice("a total", MEDIUM, "a total", "SELECT SUM(coins) FROM wallet", CREDIT),
        pair(
            "workers that claim their rows",
            LOW,
            "claims it",
            poll(11, " AND NOT taken"),
            poll(12, " AND NOT taken")),
        pair("workers that do not", MEDIUM, "which rows", poll(11, ""), poll(12, "")),
        pair(
            "a check, and an unrelated write",
            LOW,
            "nothing to do",
            List.of(NOTES, wallet("label = 'mine'")),
            List.of(NOTE, wallet("label = 'theirs'"), WALLET)),
        pair(
            "checks of each other's tables",
            MEDIUM,
            "",
            List.of(TICKET, NOTE),
            List.of(COUNT, ticket("status = 'shut'"))),
        new Case(
            "a limit that the recording shows",
            MEDIUM,
            "same code stopping",
            true,
            List.of(
                List.of("SELECT guests FROM room", "UPDATE room SET guests = guests + 1"),
                List.of("SELECT guests FROM room"))));
  }

  static Stream<Case> impossibleWitnesses() {
    String start = "INSERT INTO ticket (id, status) SELECT MAX(id) + 1, 'running' FROM ticket";
    String look = "SELECT status FROM ticket WHERE id = 1";
    return Stream.of(
        pair(
            "a key that the lookup did not give",
            LOW,
            "did not give",
            List.of(NOTE),
            List.of(NOTES, "DELETE FROM note WHERE id = 1")),
        pair(
            "a key that equals the lookup's limit",
            LOW,
            "did not give",
            List.of(NOTE),
            List.of(NOTES + " LIMIT 1", "DELETE FROM note WHERE id = 1")),
        twice(
            "a key that both look for and store",
            MEDIUM,
            "which rows",
            "SELECT id FROM note WHERE body = " + TOKEN,
            "INSERT INTO note (body) VALUES (" + TOKEN + ")"),
        twice(
            "a check under a lock that shows the rival",
            LOW,
            "shown the other",
            "BEGIN",
            WALLET + " FOR UPDATE",
            "SELECT * FROM ticket",
            start,
            "COMMIT",
            "UPDATE ticket SET status = 'done' WHERE status = 'running'"),
        pair(
            "a row in another status",
            LOW,
            "another status",
            List.of(COUNT, ticket("status = 'paid'")),
            List.of(look, NOTE)));
  }

  @ParameterizedTest
  @MethodSource({"storedValues", "stamps", "checks", "quantities", "impossibleWitnesses"})
  void theRankHasItsReason(Case run) {
    Scenario scenario = Scenario.schema(SCHEMA);
    run.requests.forEach(request -> scenario.request(request.toArray(String[]::new)));

    List<Finding> findings =
        Predictions.of(scenario, Predictions.NO_TWINS.withTwins(run.twins)).findings();

    assertThat(findings).isNotEmpty();
    Finding worst = findings.get(0);
    assertThat(worst.rank() + ": " + worst.reason())
        .startsWith(run.rank.name())
        .contains(run.reason);
  }
}
