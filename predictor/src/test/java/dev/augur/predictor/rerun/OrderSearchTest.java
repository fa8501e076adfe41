package dev.augur.predictor.rerun;

import static dev.augur.predictor.rerun.Traces.ACCOUNTS;
import static dev.augur.predictor.rerun.Traces.notModelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import dev.augur.predictor.Scenario;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OrderSearchTest {
  private static final String READ = "SELECT balance FROM account WHERE id = 1";
  private static final String WRITE = "UPDATE account SET balance = 7 WHERE id = 1";

  private static List<String> order(RecordedRun recording) {
    return recording.steps().stream().map(step -> step.statement().sql()).toList();
  }

  @Test
  void putsAWaiterAfterTheCommitThatFreedIt() {
    String waiter = READ + " FOR UPDATE";
    Trace trace =
        Scenario.schema(ACCOUNTS).on("a", "BEGIN", WRITE, "COMMIT").on("b", waiter).trace();
    RecordedRun recording = Rerun.of(Traces.delayed(trace, "COMMIT", 1000));
    assertThat(order(recording)).containsExactly("BEGIN", WRITE, "COMMIT", waiter);
    assertThat(notModelled(recording)).isEmpty();
  }

  @Test
  void movesASnapshotForTheSakeOfALaterRead() {
    String snapshot = "SELECT balance FROM account WHERE id = 2";
    Trace trace =
        Scenario.schema(ACCOUNTS)
            .on("a", "BEGIN", snapshot)
            .on("b", WRITE)
            .pause(Duration.ofSeconds(1))
            .on("a", READ, "COMMIT")
            .trace();
    RecordedRun recording = Rerun.of(Traces.delayed(trace, snapshot, 1000));
    assertThat(order(recording)).containsSubsequence(snapshot, WRITE);
    assertThat(notModelled(recording)).isEmpty();
  }

  @Test
  void ordersTwoBlindWritesByWhatIsReadLater() {
    Trace trace =
        Scenario.schema(ACCOUNTS)
            .on("a", WRITE)
            .on("b", "UPDATE account SET balance = 8 WHERE id = 1")
            .pause(Duration.ofSeconds(1))
            .on("c", READ)
            .trace();
    assertThat(notModelled(Rerun.of(Traces.delayed(trace, WRITE, 1000)))).isEmpty();
  }

  @Test
  void redoesOnlyTheRecentPastWhenAPollWasMisledByTheClock() {
    String later = "INSERT INTO job VALUES (2, NOW(6))";
    Trace trace =
        Scenario.schema(
                ACCOUNTS + "; CREATE TABLE job (id INT PRIMARY KEY, due DATETIME(6), KEY (due))")
            .on("c", times(3_000, READ))
            .on("b", "SELECT 1")
            .pause(Duration.ofSeconds(1))
            .on("a", "INSERT INTO job VALUES (1, NOW(6))")
            .on("b", later)
            .pause(Duration.ofSeconds(1))
            .on("c", "SELECT id FROM job ORDER BY due LIMIT 1", "SELECT due FROM job WHERE id = 2")
            .trace();
    Trace misleading = Traces.stretched(trace, later, 500_000, 0);
    assertThat(notModelled(Rerun.of(misleading))).isEmpty();
    assertThat(work(misleading)).isCloseTo(work(trace), withPercentage(10));
  }

  @Test
  void goesFarBackOnlyForRowsThatAreNotInDoubt() {
    String unseen = "UPDATE account SET balance = 5 WHERE id = 3";
    Response wrong = new Response.Count(2, 0);
    assertThat(notModelled(Rerun.of(blindWritesReadAfter(unseen, 3_000)))).isEmpty();
    Trace near = Traces.withResponse(blindWritesReadAfter(unseen, 30), unseen, wrong);
    assertThat(notModelled(Rerun.of(near))).singleElement().asString().startsWith(unseen);
    Trace far = Traces.withResponse(blindWritesReadAfter(unseen, 3_000), unseen, wrong);
    assertThat(notModelled(Rerun.of(far))).hasSize(2);
  }

  private static Trace blindWritesReadAfter(String first, int between) {
    Trace trace =
        Scenario.schema(ACCOUNTS)
            .on("c", first)
            .on("a", WRITE)
            .on("b", "UPDATE account SET balance = 8 WHERE id = 1")
            .pause(Duration.ofSeconds(1))
            .on("c", times(between, "SELECT COUNT(*) FROM note"))
            .on("c", READ)
            .trace();
    return Traces.delayed(trace, WRITE, 1000);
  }

  private static String[] times(int count, String sql) {
    return Collections.nCopies(count, sql).toArray(String[]::new);
  }

  /** Grows with the number of statements that the rerun runs. */
  private static int work(Trace trace) {
    AtomicInteger checkpoints = new AtomicInteger();
    Rerun.of(trace, checkpoints::incrementAndGet);
    return checkpoints.get();
  }

  @Test
  void neverGoesAgainstTheClock() {
    Trace trace = Scenario.schema(ACCOUNTS).on("a", WRITE).on("b", READ).trace();
    RecordedRun recording = Rerun.of(Traces.withResponse(trace, READ, Traces.rows("100")));
    assertThat(order(recording)).containsExactly(WRITE, READ);
    assertThat(notModelled(recording)).hasSize(1);
  }

  @Test
  void takesTheServersWordThatAStatementDidNotWait() {
    Trace trace =
        Scenario.schema(ACCOUNTS)
            .on("a", "BEGIN", "SELECT id FROM account WHERE balance = 40 FOR UPDATE")
            .answered("b", WRITE, new Response.Count(1, 0))
            .trace();
    assertThat(notModelled(Rerun.of(trace))).isEmpty();
  }

  @Test
  void findsAnOrderForRandomTrafficOnHotRows() {
    for (int seed = 0; seed < Integer.getInteger("augur.seeds", 12); seed++) {
      Random random = new Random(seed);
      Trace trace = Traces.blurred(traffic(random), random, 700);
      RecordedRun recording = Rerun.of(trace);
      assertThat(notModelled(recording)).as("seed %d", seed).isEmpty();
      long latestStart = 0;
      for (Step step : recording.steps()) {
        assertThat(step.statement().time()).isGreaterThanOrEqualTo(latestStart);
        assertThat(recording.step(step.number())).isSameAs(step);
        latestStart = Math.max(latestStart, step.statement().sent());
      }
    }
  }

  private static Trace traffic(Random random) {
    Scenario scenario =
        Scenario.schema(ACCOUNTS)
            .at(
                random.nextBoolean()
                    ? IsolationLevel.REPEATABLE_READ
                    : IsolationLevel.READ_COMMITTED);
    boolean[] open = new boolean[6];
    for (int count = 0; count < 600; count++) {
      int session = random.nextInt(open.length);
      String row = " WHERE id = " + (1 + random.nextInt(3));
      String sql =
          switch (random.nextInt(8)) {
            case 0, 1 -> open[session] ? "COMMIT" : "BEGIN";
            case 2 -> "UPDATE account SET balance = balance + " + count + row;
            case 3 -> "SELECT balance FROM account" + row + " FOR UPDATE";
            case 4 -> "INSERT INTO note (text) VALUES ('n" + count + "')";
            case 5 -> "SELECT COUNT(*) FROM note";
            default -> "SELECT balance FROM account" + row;
          };
      open[session] = sql.equals("BEGIN") || (open[session] && !sql.equals("COMMIT"));
      scenario.on("s" + session, sql);
    }
    return scenario.trace();
  }
}
