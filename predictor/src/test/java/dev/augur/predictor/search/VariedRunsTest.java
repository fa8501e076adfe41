package dev.augur.predictor.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A racy program stays racy however its run is varied. {@code -Daugur.programs} sets how many. */
class VariedRunsTest {
  private static final String SCHEMA =
      """
      CREATE TABLE shop (id INT PRIMARY KEY, open BOOL, funds INT, stock INT);
      CREATE TABLE visit (id INT AUTO_INCREMENT PRIMARY KEY, shop_id INT, guest VARCHAR(9), KEY (shop_id));
      CREATE TABLE diary (id INT AUTO_INCREMENT PRIMARY KEY, entry VARCHAR(9));
      CREATE TABLE tally (id INT PRIMARY KEY, hits INT);
      INSERT INTO tally VALUES (1, 0)""";

  /**
   * Two requests that race. In the SQL, {@code #} is the shop's key, and {@code $} the funds that
   * the request has read plus its own amount.
   */
  private enum Program {
    LOST_UPDATE(
        "SELECT funds FROM shop WHERE id = #; UPDATE shop SET funds = $ WHERE id = #",
        "SELECT stock, funds FROM shop WHERE id = #; UPDATE shop SET funds = $ WHERE id = #"),
    OVERWRITTEN_INCREMENT(
        "SELECT funds FROM shop WHERE id = #; UPDATE shop SET funds = $ WHERE id = #",
        "UPDATE shop SET funds = funds + 9 WHERE id = #"),
    DUPLICATE(
        "SELECT id FROM visit WHERE shop_id = # AND guest = 'al'; INSERT INTO visit (shop_id, guest) VALUES (#, 'al')",
        "SELECT open FROM shop WHERE id = #"),
    OVERSOLD(
        "SELECT open FROM shop WHERE id = #",
        "SELECT 1 FROM shop WHERE id = # AND stock > 0; UPDATE shop SET stock = stock - 1 WHERE id = #"),
    CLOSED_WITH_A_GUEST(
        "SELECT COUNT(*) FROM visit WHERE shop_id = # AND guest = 'bo'; UPDATE shop SET open = FALSE WHERE id = #",
        "SELECT open FROM shop WHERE id = #; INSERT INTO visit (shop_id, guest) VALUES (#, 'bo')");

    private final String first;
    private final String second;

    Program(String first, String second) {
      this.first = first;
      this.second = second;
    }
  }

  private enum Connections {
    OWN,
    ONE,
    ROTATING
  }

  private enum Marking {
    TRANSACTION,
    TAG,
    NONE
  }

  private record Variation(
      Program program,
      Connections connections,
      Marking marking,
      int key,
      int padding,
      boolean splitOverTests,
      boolean slow) {
    static Variation of(int seed) {
      Random random = new Random(31L * seed * seed + seed);
      Program program = Program.values()[seed % Program.values().length];
      return new Variation(
          program,
          Connections.values()[random.nextInt(3)],
          Marking.values()[random.nextInt(3)],
          List.of(1, 7, 4711, 900_000_001).get(random.nextInt(4)),
          List.of(0, 3, 40).get(random.nextInt(3)),
          random.nextBoolean(),
          random.nextBoolean());
    }
  }

  /** Records one variation. */
  private static final class Run {
    private final Variation variation;
    private final Scenario scenario;
    private int sent;
    private int funds = 100;

    Run(Variation variation) {
      this.variation = variation;
      scenario =
          Scenario.schema(SCHEMA + (variation.splitOverTests ? "" : ";" + shop(variation.key)));
      for (int request = 0; request < 2; request++) {
        int key = variation.key + (variation.splitOverTests ? request : 0);
        if (variation.splitOverTests) {
          scenario.on(
              "c0",
              "DO 0 /* augur:setup */",
              "DELETE FROM visit",
              "DELETE FROM shop",
              shop(key),
              "DO 0 /* augur:test */");
        }
        pad();
        send(request, key);
      }
      pad();
    }

    private static String shop(int key) {
      return "INSERT INTO shop VALUES (" + key + ", TRUE, 100, 1)";
    }

    private void pad() {
      for (int count = 0; count < variation.padding; count++) {
        scenario.on(
            connection(9),
            count % 2 == 0
                ? "INSERT INTO diary (entry) VALUES ('e" + count + "')"
                : "UPDATE tally SET hits = hits + 1 WHERE id = 1");
      }
    }

    private void send(int request, int key) {
      funds = (variation.splitOverTests ? 100 : funds) + 10 + 15 * request;
      String sql =
          (request == 0 ? variation.program.first : variation.program.second)
              .replace("#", "" + key)
              .replace("$", "" + funds);
      boolean atomic = variation.marking == Marking.TRANSACTION;
      String held = connection(request);
      for (String statement : (atomic ? "BEGIN; " + sql + "; COMMIT" : sql).split("; ", -1)) {
        String tag = variation.marking == Marking.TAG ? " /*request_id='r" + request + "'*/" : "";
        scenario.on(atomic ? held : connection(request), statement + tag);
        scenario.pause(Duration.ofMillis(variation.slow ? 4000 : 0));
      }
    }

    private String connection(int request) {
      return "c"
          + switch (variation.connections) {
            case OWN -> request;
            case ONE -> 0;
            case ROTATING -> sent++ % 3;
          };
    }
  }

  @Test
  void noVariationIsClean() {
    List<Variation> clean = new ArrayList<>();
    for (int seed = 0; seed < Integer.getInteger("augur.programs", 100); seed++) {
      Variation variation = Variation.of(seed);
      Prediction prediction =
          Predictor.predict(
              new Run(variation).scenario.trace(), Options.defaults().withFixes(false));
      if (prediction.incomplete().isEmpty()
          && prediction.findings().stream().allMatch(finding -> finding.rank() == Rank.LOW)) {
        clean.add(variation);
      }
    }
    assertThat(clean).isEmpty();
  }
}
