package dev.augur.confirm.race;

import static dev.augur.confirm.race.Racetrack.number;
import static dev.augur.confirm.race.Racetrack.run;
import static dev.augur.confirm.race.Racetrack.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.confirm.copy.Contents;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContestTest {
  private static final String BALANCE = "SELECT balance FROM account WHERE id = 1";
  private static Racetrack track;

  @BeforeAll
  static void open() {
    track =
        new Racetrack(
            "CREATE TABLE account (id INT PRIMARY KEY, balance INT, notes TEXT, seen DATETIME)",
            "INSERT INTO account VALUES (1, 100, '', '2020-01-01'), (2, 100, '', '2020-01-01'), (3, 100, '', NULL)",
            "CREATE TABLE entry (id INT AUTO_INCREMENT PRIMARY KEY, parent INT, note TEXT)",
            "CREATE TABLE member (name VARCHAR(9) PRIMARY KEY)",
            "CREATE TABLE history (balance INT)",
            "CREATE TRIGGER kept AFTER INSERT ON account FOR EACH ROW INSERT INTO history VALUES (NEW.balance)");
  }

  @AfterAll
  static void close() {
    track.close();
  }

  private static boolean withdraw(Connection connection, String lock) throws SQLException {
    run(connection, "BEGIN");
    int balance = number(connection, BALANCE + lock);
    run(connection, "UPDATE account SET balance = " + (balance - 30) + " WHERE id = 1", "COMMIT");
    return true;
  }

  @Test
  void aLostUpdateIsShownAndPutRight() throws SQLException {
    Confirmation result = track.twice(connection -> withdraw(connection, ""));

    assertThat(result.summary())
        .isEqualTo(
            "one twice: both answered yes; account.balance ends as 70 where id = 1, and every serial order leaves 40.");
    try (Connection connection = track.connect()) {
      assertThat(number(connection, BALANCE)).isEqualTo(100);
      assertThat(number(connection, "SELECT COUNT(*) FROM history"))
          .as("restoring fires no trigger")
          .isZero();
    }
  }

  @Test
  void aLockInTheDatabasePreventsIt() {
    assertThat(track.twice(connection -> withdraw(connection, " FOR UPDATE")).judgement())
        .isEqualTo(Judgement.PREVENTED);
  }

  @Test
  void aNamedLockPreventsIt() {
    Confirmation result =
        track.twice(
            connection ->
                number(connection, "SELECT GET_LOCK(DATABASE(), 60)") == 1
                    && withdraw(connection, "")
                    && number(connection, "SELECT RELEASE_LOCK(DATABASE())") == 1);

    assertThat(result.judgement()).isEqualTo(Judgement.PREVENTED);
    assertThat(result.summary()).contains("in the database");
  }

  @Test
  void aLockInTheApplicationPreventsItInOneProcess() {
    Object mutex = new Object();
    Confirmation result =
        track.twice(
            connection -> {
              synchronized (mutex) {
                return run(
                        connection,
                        "UPDATE account SET balance = " + (number(connection, BALANCE) - 1))
                    > 0;
              }
            });

    assertThat(result.judgement()).isEqualTo(Judgement.PREVENTED);
    assertThat(result.summary()).contains("one process");
  }

  @ParameterizedTest
  @CsvSource({"true, NO_HARM_SEEN", "false, HARM"})
  void aGuardCountsOnlyIfItsCountIsChecked(boolean checks, Judgement expected) {
    Confirmation result =
        track.twice(
            connection -> {
              int balance = number(connection, BALANCE);
              return run(
                          connection,
                          "UPDATE account SET balance = balance - 1 WHERE id = 1 AND balance = "
                              + balance)
                      == 1
                  || !checks;
            });

    assertThat(result.judgement()).isEqualTo(expected);
  }

  @Test
  void acceptingBothIsHarmEvenIfTheRowsAreRight() {
    Confirmation result =
        track.twice(
            connection ->
                number(connection, BALANCE) > 0
                    && run(connection, "UPDATE account SET balance = 0") > 0);

    assertThat(result.judgement()).isEqualTo(Judgement.HARM);
    assertThat(result.rows()).isEmpty();
  }

  @Test
  void anUncaughtDuplicateKeyIsHarm() {
    Confirmation result =
        track.twice(
            connection ->
                number(connection, "SELECT COUNT(*) FROM member") > 0
                    || run(connection, "INSERT INTO member VALUES ('a')") > 0);

    assertThat(result.summary()).contains("no serial order ends in a crash", "duplicate key");
  }

  @Test
  void aDeadlockIsHarm() {
    String touch = "UPDATE account SET balance = balance + 1 WHERE id = ";
    Confirmation result =
        track.race(
            connection -> run(connection, "BEGIN", touch + 1, touch + 2, "COMMIT") == 0,
            connection -> run(connection, "BEGIN", touch + 2, touch + 1, "COMMIT") == 0);

    assertThat(result.summary()).contains("deadlock");
  }

  @Test
  void aWriteSkewOfThreeIsFound() {
    List<Action> ring = new ArrayList<>();
    for (int id = 1; id <= 3; id++) {
      String next = "SELECT balance FROM account WHERE id = " + (id % 3 + 1);
      String empty = "UPDATE account SET balance = 0 WHERE id = " + id;
      ring.add(
          track.action(
              "a" + id, connection -> number(connection, next) == 0 || run(connection, empty) > 0));
    }

    assertThat(Contest.settle(track.arena, ring).judgement()).isEqualTo(Judgement.HARM);
    assertThat(Contest.settle(track.arena, ring.subList(0, 2)).judgement())
        .isEqualTo(Judgement.NO_HARM_SEEN);
  }

  @Test
  void stampsTokensDurationsAndKeysAreNoHarm() {
    Confirmation result =
        track.twice(
            connection -> {
              long began = System.nanoTime();
              run(
                  connection,
                  "UPDATE account SET seen = NOW() + INTERVAL 14 DAY",
                  "INSERT INTO entry (note) VALUES (UUID())");
              return run(
                      connection,
                      "INSERT INTO entry (parent, note) VALUES (LAST_INSERT_ID(), CONCAT('/entry/', LAST_INSERT_ID(), '?at=', UNIX_TIMESTAMP()))",
                      "UPDATE account SET notes = '"
                          + (System.nanoTime() - began)
                          + " ns' WHERE id = 2")
                  > 0;
            });

    assertThat(result.judgement()).as(result.summary()).isEqualTo(Judgement.NO_HARM_SEEN);
  }

  @Test
  void aLostTokenIsHarmAlthoughTokensVary() {
    Confirmation result =
        track.twice(
            connection -> {
              String tokens =
                  text(connection, "SELECT notes FROM account WHERE id = 1")
                      + UUID.randomUUID()
                      + ";";
              return run(connection, "UPDATE account SET notes = '" + tokens + "' WHERE id = 1")
                  > 0;
            });

    assertThat(result.judgement()).isEqualTo(Judgement.HARM);
  }

  @Test
  void rowsThatReferToTheWrongNewRowAreHarm() {
    Confirmation result =
        track.twice(
            connection -> {
              run(connection, "INSERT INTO entry (note) VALUES ('order')");
              int order = number(connection, "SELECT MAX(id) FROM entry WHERE note = 'order'");
              return run(
                      connection, "INSERT INTO entry (parent, note) VALUES (" + order + ", 'line')")
                  > 0;
            });

    assertThat(result.judgement()).isEqualTo(Judgement.HARM);
  }

  @Test
  void aPoolMayChangeConnectionsBetweenStatements() {
    Confirmation result =
        track.twice(
            connection -> {
              int balance = number(connection, BALANCE);
              try (Connection next = track.connect()) {
                return run(next, "UPDATE account SET balance = " + (balance + 1) + " WHERE id = 1")
                    > 0;
              }
            });

    assertThat(result.judgement()).isEqualTo(Judgement.HARM);
  }

  @Test
  void stateOutsideTheDatabaseIsNoAllClear() {
    AtomicInteger calls = new AtomicInteger();
    Confirmation result =
        track.twice(connection -> calls.incrementAndGet() <= 2 && withdraw(connection, ""));

    assertThat(result.judgement()).isEqualTo(Judgement.NOT_REPEATABLE);
  }

  @Test
  void aSnapshotThatAPoolLeavesOpenDoesNotOutliveItsRun() throws SQLException {
    try (Connection pooled = track.connect()) {
      run(pooled, "SET autocommit = 0");
      Action reader = track.action("reader", unused -> number(pooled, BALANCE) == 100);
      List<Stint> alone = List.of(new Stint(0, null));
      Contents start = track.arena.contents();
      track.arena.perform(List.of(reader), alone);
      track.arena.perform(
          List.of(track.action("writer", connection -> withdraw(connection, ""))), alone);

      assertThat(number(pooled, BALANCE)).isEqualTo(70);
      pooled.rollback();
      track.arena.restore(start);
    }
  }

  /** The clock ticks once, after the serial orders have been repeated for the token's sake. */
  @Test
  void aTimeTenMinutesAheadIsNoHarmWheneverTheClockTicks() {
    for (int ticksAt : List.of(3, 7, 8, 9)) {
      AtomicInteger calls = new AtomicInteger();
      try (Racetrack fresh = new Racetrack("CREATE TABLE visit (token CHAR(36), expires BIGINT)")) {
        long later = Instant.now().getEpochSecond() + 600;
        Confirmation result =
            fresh.twice(
                connection -> {
                  String insert =
                      "INSERT INTO visit VALUES (UUID(), "
                          + (later + (calls.incrementAndGet() < ticksAt ? 0 : 1))
                          + ")";
                  return run(connection, insert, insert, insert, insert) > 0;
                });

        assertThat(result.judgement()).as(result.summary()).isEqualTo(Judgement.NO_HARM_SEEN);
      }
    }
  }

  /** The clock ticks once, after the serial orders have been repeated for the token's sake. */
  @Test
  void anAgeIsNoHarmWheneverTheClockTicks() {
    for (int ticksAt = 3; ticksAt <= 9; ticksAt++) {
      int tick = ticksAt;
      AtomicInteger calls = new AtomicInteger();
      try (Racetrack fresh = new Racetrack("CREATE TABLE visit (token CHAR(36), age INT)")) {
        Confirmation result =
            fresh.twice(
                connection -> {
                  int age = calls.incrementAndGet() < tick ? 343 : 344;
                  String insert = "INSERT INTO visit VALUES (UUID(), " + age + ")";
                  return run(connection, insert, insert, insert, insert) > 0;
                });

        assertThat(result.judgement()).as(result.summary()).isEqualTo(Judgement.NO_HARM_SEEN);
      }
    }
  }

  @Test
  void aMissingReferenceIsShownAndNotTheKeyThatItLacks() {
    try (Racetrack fresh =
        new Racetrack(
            "CREATE TABLE tag (id INT AUTO_INCREMENT PRIMARY KEY, name CHAR(3) UNIQUE)",
            "CREATE TABLE tagging (tag INT)")) {
      Confirmation result =
          fresh.twice(
              connection -> {
                boolean known = number(connection, "SELECT COUNT(*) FROM tag") > 0;
                if (known || run(connection, "INSERT IGNORE INTO tag (name) VALUES ('new')") > 0) {
                  run(connection, "INSERT INTO tagging SELECT id FROM tag");
                }
                return true;
              });

      assertThat(result.summary()).endsWith("tagging gains 1 row, and every serial order adds 2.");
    }
  }

  /** As with mail that is sent from a thread of the application. */
  @Test
  @Timeout(60)
  void sqlThatTrailsAnAnswerHoldsNothingUp() throws Exception {
    AtomicBoolean working = new AtomicBoolean(true);
    try (Connection pooled = track.connect()) {
      FutureTask<Void> worker =
          new FutureTask<>(
              () -> {
                while (working.get()) {
                  run(pooled, "DO 0");
                }
                return null;
              });
      new Thread(worker).start();
      Action idle =
          new Action() {
            @Override
            public String name() {
              return "idle";
            }

            @Override
            public Status perform() {
              return new Status(Status.Kind.ACCEPTED, "yes");
            }
          };
      try {
        for (int round = 0; round < 3000; round++) {
          assertThat(track.arena.perform(List.of(idle), List.of(new Stint(0, null)))).hasSize(1);
        }
      } finally {
        working.set(false);
        worker.get();
      }
    }
  }

  /** The loser of a race tries again, and notes that in the row's counter too. */
  @ParameterizedTest
  @CsvSource({"lock_version, NO_HARM_SEEN", "stock, HARM"})
  void theCounterOfAnOptimisticLockIsNoData(String column, Judgement expected) {
    try (Racetrack fresh =
        new Racetrack(
            "CREATE TABLE item (id INT PRIMARY KEY, " + column + " INT)",
            "INSERT INTO item VALUES (1, 0)")) {
      String save = "UPDATE item SET `%1$s` = `%1$s` + %2$d WHERE id = 1 AND `%1$s` = %3$d";
      String load = "SELECT " + column + " FROM item";
      Confirmation result =
          fresh.twice(
              connection ->
                  run(connection, save.formatted(column, 1, number(connection, load))) > 0
                      || run(connection, save.formatted(column, 2, number(connection, load))) > 0);

      assertThat(result.judgement()).as(result.summary()).isEqualTo(expected);
    }
  }

  @Test
  void aHarmlessRaceDoesNotDenyTheHarmOfItsActions() {
    Action action = track.action("one", connection -> withdraw(connection, ""));
    Contents start = track.arena.contents();
    Contest contest = new Contest(track.arena, start, List.of(action, action));
    contest.splits().forEach(turns -> contest.force(turns, harm -> false));
    track.arena.restore(start);

    assertThat(Verdicts.harmless(contest).summary()).endsWith("belongs to another race.");
  }
}
