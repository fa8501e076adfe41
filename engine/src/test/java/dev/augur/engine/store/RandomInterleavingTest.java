package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.trace.IsolationLevel;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Runs random interleavings of random transactions on the store and the real server, and compares
 * every answer and every wait. For a long run, set {@code augur.interleavings} to a number of
 * programs, and {@code augur.seed} to the first seed.
 */
class RandomInterleavingTest {
  private static final int CLIENTS = 3;
  private static final int STEPS = 40;

  /** Holds a snapshot, so that the server cannot purge deleted rows at a time of its own choice. */
  private static final int PURGE_GUARD = 4;

  private final Map<String, Integer> answers = new TreeMap<>();

  @Test
  void theStoreAnswersAndWaitsAsTheServerDoes() throws SQLException {
    int first = Integer.getInteger("augur.seed", 0);
    int programs = Integer.getInteger("augur.interleavings", 100);
    List<String> disagreements = new ArrayList<>();
    try (LockStep both = new LockStep()) {
      for (int seed = first; seed < first + programs; seed++) {
        try {
          run(both, new Random(seed * 0x9e3779b97f4a7c15L));
        } catch (AssertionError disagreement) {
          disagreements.add("seed " + seed + "\n" + disagreement.getMessage());
        }
        for (int client = 1; client <= PURGE_GUARD; client++) {
          both.succeed(client, "ROLLBACK");
        }
      }
    }
    System.out.println("Compared: " + answers);
    assertThat(String.join("\n\n", disagreements)).isEmpty();
    assertThat(answers).containsKeys("waits", "count", "rows");
  }

  private void run(LockStep both, Random random) {
    RandomSql sql = new RandomSql(random, both::usesIndex);
    both.forgetHistory();
    both.succeed(0, sql.schema().toArray(String[]::new));
    both.succeed(PURGE_GUARD, "START TRANSACTION WITH CONSISTENT SNAPSHOT");
    both.succeed(0, sql.rows().toArray(String[]::new));
    boolean snapshotIsolation = random.nextInt(6) == 0;
    for (int client = 1; client <= CLIENTS; client++) {
      both.setLevel(
          client, IsolationLevel.values()[new int[] {0, 1, 1, 2, 2, 2, 3}[random.nextInt(7)]]);
      if (both.hasSnapshotIsolation()) {
        both.succeed(client, "SET innodb_snapshot_isolation = " + snapshotIsolation);
      }
    }
    boolean[] open = new boolean[CLIENTS + 1];
    for (int step = 0; step < STEPS; step++) {
      int client = 1 + random.nextInt(CLIENTS);
      if (!open[client] && random.nextInt(5) > 0) {
        both.succeed(client, "BEGIN");
        open[client] = true;
      }
      String statement = random.nextInt(5) == 0 ? control(random) : sql.statement();
      String answer = both.send(client, statement);
      answers.merge(answer.matches("[a-z].*") ? answer.split(" ", -1)[0] : "rows", 1, Integer::sum);
      // The server keeps the locks that a statement took before it began to wait.
      if (answer.equals("waits") || answer.equals("error 1020")) {
        both.succeed(client, "ROLLBACK");
        open[client] = false;
      }
      open[client] &= !statement.equals("COMMIT") && !statement.equals("ROLLBACK");
    }
    for (int client = 1; client <= CLIENTS; client++) {
      both.succeed(client, "COMMIT");
    }
    both.succeed(0, "SELECT * FROM item", "SELECT * FROM owner");
  }

  private static String control(Random random) {
    return switch (random.nextInt(8)) {
      case 0 -> "ROLLBACK";
      case 1, 2 -> "SAVEPOINT mark";
      case 3, 4 -> "ROLLBACK TO SAVEPOINT mark";
      default -> "COMMIT";
    };
  }
}
