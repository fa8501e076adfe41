package dev.augur.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Random schemas, rows, queries and writes give the server's answers. */
class RandomSqlTest {
  private static final int FIRST_SEED = Integer.getInteger("augur.sql.seed", 0);
  private static final int SCHEMAS = Integer.getInteger("augur.sql.schemas", 12);
  private static final int QUERIES = 100;
  private static final int WRITES = 25;

  @Test
  void agreesWithTheServer() throws SQLException {
    List<String> failures = new ArrayList<>();
    int accepted = 0;
    try (Mirror mirror = new Mirror()) {
      mirror.stopRewritingSubqueries();
      for (int seed = FIRST_SEED; seed < FIRST_SEED + SCHEMAS; seed++) {
        Dice dice = new Dice(seed);
        List<String> schema = new ArrayList<>(new RandomTables(dice).statements());
        schema.addAll(
            List.of(
                "DROP TABLE IF EXISTS w", "CREATE TABLE w LIKE t0", "INSERT w SELECT * FROM t1"));
        schema.forEach(mirror::prepare);
        accepted += run(mirror, new RandomQueries(dice, mirror.soundSetOperators()));
        if (!mirror.disagreements().isEmpty()) {
          failures.add(
              "seed "
                  + seed
                  + "\n"
                  + String.join(";\n", schema)
                  + ";\n"
                  + String.join("", mirror.disagreements()));
          mirror.disagreements().clear();
        }
      }
    }
    assertThat(String.join("\n", failures)).isEmpty();
    assertThat(accepted)
        .as("statements that the server ran")
        .isGreaterThan(SCHEMAS * (QUERIES + WRITES) * 9 / 10);
  }

  private static int run(Mirror mirror, RandomQueries random) {
    int accepted = 0;
    for (int count = 0; count < QUERIES; count++) {
      RandomQueries.Generated query = random.query();
      accepted += mirror.compare(query.sql(), query.answer()) ? 1 : 0;
    }
    // Once the tables differ, every later write would.
    int known = mirror.disagreements().size();
    for (int count = 0; count < WRITES && mirror.disagreements().size() == known; count++) {
      String write = random.write();
      accepted += mirror.compare(write, Mirror.Answer.ROWS) ? 1 : 0;
      mirror.compare("SELECT * FROM w /* after " + write + " */", Mirror.Answer.ROWS);
    }
    return accepted;
  }
}
