package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.Database;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Server;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the store offers beyond being a server. */
class StoreTest {
  private final StoreClients clients =
      StoreClients.after(
          "CREATE TABLE seat (id INT AUTO_INCREMENT PRIMARY KEY, hall INT, guest VARCHAR(9))",
          "INSERT INTO seat (hall) VALUES (1), (1), (2)");
  private final Store store = clients.store;

  private String answer(int client, String sql) {
    return StoreClients.describe(clients.send(client, sql).result().toResponse());
  }

  private long keyOf(Call insert, State start) {
    Session session = new Store(start).open(clients.session(0).settings());
    return ((Result.Count) session.execute(insert).result()).generatedKey();
  }

  @Test
  void anUpdateThroughAGeneratedIndexChangesEachRowOnce() {
    answer(1, "CREATE TABLE t (id INT PRIMARY KEY, a INT, g INT AS (a) STORED, KEY (g))");
    answer(1, "INSERT INTO t (id, a) VALUES (1, 1)");

    assertThat(answer(1, "UPDATE t SET a = a + 1 WHERE g IN (1, 2)")).isEqualTo("count 1");
    assertThat(answer(1, "SELECT a FROM t")).isEqualTo("2");
  }

  @Test
  void aCopyGoesItsOwnWay() {
    answer(1, "BEGIN");
    answer(1, "UPDATE seat SET guest = 'a' WHERE id = 1");
    Call rival = clients.call(2, "UPDATE seat SET guest = 'b' WHERE id = 1", 0);
    Store copy = store.copy();
    copy.session(1).execute(clients.call(1, "ROLLBACK", 0));

    assertThat(copy.session(2).execute(rival).committed()).isTrue();
    assertThat(store.session(2).execute(rival).result()).isEqualTo(new Result.Blocked(1));
    assertThat(answer(1, "SELECT guest FROM seat WHERE id = 1")).isEqualTo("a");
  }

  @Test
  void aBlockedStatementKeepsNoLockAndAForcedOneDoesNotWait() {
    answer(1, "BEGIN");
    answer(1, "SELECT * FROM seat WHERE id = 3 FOR UPDATE");
    answer(2, "BEGIN");
    Call all = clients.call(2, "UPDATE seat SET guest = 'b'", 0);

    assertThat(clients.session(2).execute(all).isBlocked()).isTrue();
    assertThat(answer(3, "DELETE FROM seat WHERE id = 1")).isEqualTo("count 1");
    assertThat(clients.session(2).force(all).writes()).hasSize(2);
    assertThat(answer(3, "DELETE FROM seat WHERE id = 2")).isEqualTo("waits");
  }

  @Test
  void closingRollsBackAndReleasesEverything() {
    answer(1, "BEGIN");
    answer(1, "SELECT GET_LOCK('door', 0)");
    answer(1, "DELETE FROM seat");
    clients.disconnect(1);

    assertThat(answer(2, "SELECT COUNT(*), GET_LOCK('door', 0) FROM seat FOR UPDATE"))
        .isEqualTo("3,1");
  }

  @Test
  void anOutcomeNamesMatchedRowsAndRealChanges() {
    answer(1, "UPDATE seat SET guest = 'a' WHERE id = 1");
    Session counting = store.open(SessionSettings.of(Dialect.MARIADB, false));
    Call call = clients.call(1, "UPDATE seat SET guest = 'a' WHERE hall = 1", 0);
    Outcome outcome = counting.execute(call);

    assertThat(outcome.result()).isEqualTo(new Result.Count(1, 0));
    assertThat(outcome.reads()).hasSize(2);
    assertThat(outcome.writes())
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.row().writer()).isEqualTo(call.number());
              assertThat(change.assigned()).extracting(Column::name).containsExactly("guest");
            });
  }

  @Test
  void statementsKeepTheirKeysAndTwinsGetOthersInAnyOrder() {
    State start = store.committed();
    Call first = clients.call(1, "INSERT INTO seat (hall) VALUES (7)", 40);
    Call second = clients.call(1, "INSERT INTO seat (hall) VALUES (8)", 0);
    clients.session(1).execute(first);
    clients.session(1).execute(second);
    answer(1, "INSERT INTO seat (id) VALUES (90)");
    start.sealKeys();

    assertThat(List.of(keyOf(second, start), keyOf(first, start))).containsExactly(41L, 40L);
    long twin = keyOf(first.twin(1), start);
    List<Long> others =
        List.of(
            keyOf(second.twin(2), start),
            keyOf(first.twin(1).twin(3), start),
            keyOf(clients.call(1, "INSERT INTO seat (hall) VALUES (9)", 0), start));
    assertThat(others).doesNotHaveDuplicates().doesNotContain(twin).allMatch(key -> key > 90);
    assertThat(keyOf(first.twin(1), start)).isEqualTo(twin).isGreaterThan(90);
  }

  @Test
  void aReusedKeyWaitsForTheGapThatANewOneWouldMeet() {
    State start = store.committed();
    Call earlier = clients.call(1, "INSERT INTO seat (hall) VALUES (7)", 4);
    Call later = clients.call(1, "INSERT INTO seat (hall) VALUES (8)", 5);
    clients.session(1).execute(earlier);
    clients.session(1).execute(later);
    start.sealKeys();

    Store reordered = new Store(start);
    Session holder = reordered.open(clients.session(0).settings());
    holder.execute(later);
    holder.execute(clients.call(1, "BEGIN", 0));
    holder.execute(clients.call(1, "SELECT * FROM seat WHERE id > 5 FOR UPDATE", 0));
    assertThat(reordered.open(holder.settings()).execute(earlier).isBlocked()).isTrue();
  }

  @Test
  void returningGivesTheRowsAsStored() {
    assertThat(answer(0, "INSERT INTO seat (hall) VALUES ('7'), (8) RETURNING id, hall + 1"))
        .isEqualTo("4,8;5,9");
    assertThat(answer(0, "DELETE FROM seat WHERE hall = 1 RETURNING id")).isEqualTo("1;2");
  }

  @Test
  void aWriteAfterASnapshotFailsWhereSnapshotIsolationIsTheDefault() {
    StoreClients recent =
        new StoreClients(new Server("11.8.2-MariaDB", Map.of(), Map.of(), 0), "shop", "binary");
    recent.send(0, "CREATE TABLE till (cash INT)");
    recent.send(0, "INSERT INTO till VALUES (1)");
    recent.send(1, "START TRANSACTION WITH CONSISTENT SNAPSHOT");
    recent.send(0, "UPDATE till SET cash = 2");

    assertThat(
            recent.send(1, "UPDATE till SET cash = 3").result().sameAs(new Result.Failed(1020, "")))
        .isTrue();
    assertThat(recent.session(1).inTransaction()).isFalse();
  }

  @Test
  void anUnknownEngineIsNotModelled() {
    answer(0, "CREATE TABLE drain (id INT) ENGINE = BLACKHOLE");
    assertThatThrownBy(() -> answer(0, "SELECT * FROM drain")).hasMessageContaining("BLACKHOLE");
  }

  @Test
  void statesWithTheSameValuesAreAlikeWhoeverWroteThem() {
    State start = store.committed();
    answer(1, "UPDATE seat SET hall = 3 - hall WHERE id > 1");
    State swapped = store.committed();
    answer(1, "UPDATE seat SET hall = 3 - hall WHERE id > 1");

    assertThat(store.committed().sameRows(start)).isTrue();
    assertThat(swapped.contentHash()).isNotEqualTo(start.contentHash());
    assertThat(start.changesTo(swapped)).hasSize(2);
    assertThat(start.with(start.changesTo(swapped)).sameRows(swapped)).isTrue();
  }

  @Test
  void aStateSurvivesBeingWrittenOut() {
    List<Database> saved =
        store
            .committed()
            .toDatabases(
                table ->
                    StreamSupport.stream(store.committed().rows(table.name()).spliterator(), false)
                        .filter(row -> row.key()[0].toLong() == 2)
                        .toList());
    State loaded = State.of(Dialect.MARIADB.server(), saved);

    assertThat(loaded.rows(new TableName("shop", "seat")))
        .extracting(row -> Arrays.toString(row.values()))
        .containsExactly("[2, 1, NULL]");
    assertThat(saved.get(0).tables().get(0).definition()).contains("AUTO_INCREMENT=4");
  }

  @Test
  void hiddenIndexesFindWhatAScanFindsInOldAndNewVersions() {
    Random random = new Random(1);
    for (int row = 0; row < 200; row++) {
      answer(0, "INSERT INTO seat (hall) VALUES (" + random.nextInt(9) + ")");
    }
    answer(1, "START TRANSACTION WITH CONSISTENT SNAPSHOT");
    for (int round = 0; round < 60; round++) {
      answer(
          0, "UPDATE seat SET hall = %d WHERE id = %d".formatted(round % 9, random.nextInt(200)));
      answer(0, "DELETE FROM seat WHERE id = " + random.nextInt(200));
      int client = round < 30 ? 0 : round % 2;
      String test = round % 3 == 0 ? " IN (2, 5)" : " = " + random.nextInt(9);
      String rest = test + (round % 4 == 0 ? " ORDER BY id DESC LIMIT 3" : " LIMIT 5");
      assertThat(answer(client, "SELECT id FROM seat WHERE hall" + rest))
          .isNotEmpty()
          .isEqualTo(answer(client, "SELECT id FROM seat WHERE hall + 0" + rest));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"PRIMARY KEY (shop, day, id)", "KEY (shop, day)"})
  void aHiddenIndexWithinARangeKeepsTheOrderOfTheRealOne(String key) {
    Random random = new Random(2);
    answer(0, "CREATE TABLE sale (id INT, shop INT, day INT, till INT, " + key + ")");
    for (int id = 0; id < 300; id++) {
      answer(
          0,
          "INSERT INTO sale VALUES (%d, %d, %d, %d)"
              .formatted(id, id % 2, random.nextInt(50), random.nextInt(9)));
    }
    for (int round = 0; round < 80; round++) {
      String search = "SELECT id FROM sale WHERE shop = " + round % 2 + " AND till";
      String rest = (round % 3 == 0 ? " IN (2, 5)" : " = " + random.nextInt(9)) + " LIMIT 9";
      assertThat(answer(0, search + rest))
          .isNotEmpty()
          .isEqualTo(answer(0, search + " + 0" + rest));
    }
  }

  @Test
  void aLongTransactionSeesWhatOthersCommitMeanwhile() {
    clients.setLevel(1, IsolationLevel.READ_COMMITTED);
    answer(1, "BEGIN");
    for (int round = 1; round <= 50; round++) {
      answer(1, "INSERT INTO seat (hall) VALUES (5)");
      answer(2, "INSERT INTO seat (hall) VALUES (6)");
      answer(2, "UPDATE seat SET hall = hall + 1 WHERE id = 1");
      assertThat(answer(1, "SELECT SUM(hall) FROM seat")).isEqualTo(String.valueOf(4 + 12 * round));
    }
    answer(1, "COMMIT");
    assertThat(answer(2, "SELECT COUNT(*) FROM seat")).isEqualTo("103");
  }

  @Test
  void aTableWhoseRowsWereLeftOutCanBeAddedToButNotRead() {
    String definition = "CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY)";
    Database.Table log = new Database.Table("log", definition, List.of("id"), List.of(), true);
    StoreClients partial =
        new StoreClients(
            Dialect.MARIADB.server(), new Database("shop", "binary", List.of(log), List.of()));

    assertThat(partial.send(0, "INSERT INTO log VALUES (NULL)").committed()).isTrue();
    assertThatThrownBy(() -> partial.send(0, "SELECT * FROM log")).isInstanceOf(NotModelled.class);
  }
}
