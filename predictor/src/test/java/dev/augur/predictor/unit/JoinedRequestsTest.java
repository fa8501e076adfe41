package dev.augur.predictor.unit;

import static dev.augur.predictor.unit.Shop.ORDER;
import static dev.augur.predictor.unit.Shop.READ;
import static dev.augur.predictor.unit.Shop.WRITE;
import static dev.augur.predictor.unit.Shop.causes;
import static dev.augur.predictor.unit.Shop.kinds;
import static dev.augur.predictor.unit.Shop.runnable;
import static dev.augur.predictor.unit.Shop.scripts;
import static dev.augur.predictor.unit.Shop.shop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Incompleteness;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JoinedRequestsTest {
  private static final String CHECK = "SELECT id FROM orders WHERE token = 'T'";
  private static final String CLAIM = "INSERT INTO orders (token) VALUES ('t')";
  private static final String LOCK = READ + " FOR UPDATE";

  private static String[] atomic(String... sql) {
    return Stream.of(List.of("BEGIN"), List.of(sql), List.of("COMMIT"))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }

  @Test
  void aWriteJoinsTheReadOfItsRowInAnotherTransaction() {
    Units units = shop().on("a", atomic(READ)).on("a", atomic(WRITE)).units();
    assertThat(scripts(runnable(units)))
        .containsExactly(List.of("BEGIN", READ, "COMMIT", "BEGIN", WRITE, "COMMIT"));
    assertThat(units.all().get(0).inferences())
        .singleElement()
        .asString()
        .contains("row that it changes");
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aTransactionThatReadsForItselfJoinsNothing() {
    Units units = shop().on("a", READ).on("a", atomic(LOCK, WRITE)).units();
    assertThat(kinds(units)).containsExactly(Unit.Kind.TRANSACTION, Unit.Kind.TRANSACTION);
  }

  @Test
  void twoWholeTransactionsAreJoinedOnlyByAQuantity() {
    String own = "SELECT id FROM countries";
    String inPlace = "UPDATE products SET stock = stock + 1";
    assertThat(shop().on("a", atomic(CHECK, READ)).on("a", atomic(own, inPlace)).units().all())
        .hasSize(2);
    assertThat(shop().on("a", atomic(CHECK, READ)).on("a", atomic(own, WRITE)).units().all())
        .hasSize(1);
  }

  @Test
  void aWritingTransactionsReadCountsOnlyForAQuantity() {
    String log = "INSERT INTO countries VALUES (1)";
    assertThat(shop().on("a", atomic(READ, log)).on("a", WRITE).units().all()).hasSize(1);
    String remove = "DELETE FROM products WHERE id = 1";
    assertThat(shop().on("a", atomic(READ, log)).on("a", remove).units().all()).hasSize(2);
  }

  @Test
  void anInsertJoinsOnlyTheQueryThatWouldHaveFoundIt() {
    String other = "SELECT id FROM orders WHERE token = 'u'";
    Units units = shop().on("a", CHECK).on("b", other).on("c", CLAIM).units();
    assertThat(scripts(runnable(units))).containsExactly(List.of(CHECK, CLAIM), List.of(other));
  }

  @Test
  void aWriteJoinsAReadOfTheRowThatItRefersTo() {
    assertThat(scripts(shop().on("a", READ).on("b", ORDER).units()))
        .containsExactly(List.of(READ, ORDER));
    String count = "SELECT COUNT(*) FROM orders WHERE product_id = 1";
    assertThat(scripts(shop().on("a", count).on("b", WRITE).units()))
        .containsExactly(List.of(count, WRITE));
    assertThat(shop().on("a", READ).on("b", CLAIM).units().all()).hasSize(2);
  }

  @Test
  void bareReadsJustBeforeAWriteAreItsOwnBackToARepeat() {
    assertThat(scripts(shop().on("a", READ, READ, CLAIM).units()))
        .containsExactly(List.of(READ), List.of(READ, CLAIM));
    assertThat(shop().on("a", atomic(READ)).on("a", CLAIM).units().all()).hasSize(2);
  }

  @Test
  void aConnectionThatHasClosedServedAnotherRequestUnlessEachStatementHasOne() {
    assertThat(shop().transaction(READ).transaction(WRITE).units().all()).hasSize(2);
    assertThat(shop().session(READ).session(WRITE).units().all()).hasSize(1);
  }

  @Test
  void eachOfTwoRacersKeepsItsOwnRead() {
    Units units = shop().on("a", READ).on("b", READ).on("a", WRITE).on("b", WRITE).units();
    assertThat(units.all())
        .hasSize(2)
        .allMatch(unit -> unit.steps().stream().allMatch(step -> step.session() == unit.session()));
  }

  @Test
  void aJoinedRequestKeepsItsLocksAndTheRowsThatItBuildsOn() {
    String lock = "SELECT GET_LOCK('stock', 5)";
    String free = "DO RELEASE_LOCK('stock')";
    assertThat(scripts(runnable(shop().on("a", lock, READ, free, WRITE).units())))
        .containsExactly(List.of(lock, READ, free, WRITE));
    String product = "INSERT INTO products (stock) VALUES (1)";
    String order = "INSERT INTO orders (product_id, token) VALUES (2, 't')";
    assertThat(scripts(runnable(shop().on("a", CHECK).on("b", product).on("c", order).units())))
        .containsExactly(List.of(CHECK, product, order));
  }

  @Test
  void workBetweenAClaimAndItsReleaseIsOfOneRequestWithThem() {
    String row = "INSERT INTO orders (id) VALUES (1)";
    String claim = "UPDATE orders SET token = 'me' WHERE id = 1 AND token IS NULL";
    String release = "UPDATE orders SET token = NULL WHERE id = 1";
    assertThat(scripts(shop().session(row).on("a", claim, READ, WRITE, release).units()))
        .contains(List.of(claim, READ, WRITE, release));
    assertThat(scripts(shop().session(row).on("a", claim, READ, WRITE).units()))
        .contains(List.of(READ, WRITE));
    assertThat(scripts(shop().on("a", row, READ, WRITE, "DELETE FROM orders").units()))
        .contains(List.of(READ, WRITE));
  }

  @Test
  void aSetThatIsClearedAndFilledAgainIsOneRequests() {
    String clear = "DELETE FROM orders WHERE product_id = 1";
    assertThat(scripts(shop().on("a", clear).on("b", CLAIM).on("c", ORDER).units()))
        .containsExactly(List.of(clear, ORDER), List.of(CLAIM));
    assertThat(shop().on("a", "DELETE FROM orders", ORDER).units().all()).hasSize(2);
    assertThat(shop().on("a", clear).pause(Duration.ofSeconds(9)).on("a", ORDER).units().all())
        .hasSize(2);
  }

  @Test
  void statementsOfDifferentRoutesAreNotJoined() {
    String route = " /*route='show'*/";
    assertThat(shop().on("a", READ + route, WRITE + route).units().all()).hasSize(1);
    assertThat(shop().on("a", READ + route, WRITE + " /*route='save'*/").units().all()).hasSize(2);
  }

  @Test
  void whatCannotBeDecidedIsIncomplete() {
    Scenario late = shop().on("a", READ).pause(Duration.ofMinutes(5)).on("b", WRITE);
    assertThat(causes(late.units())).containsExactly(Incompleteness.Cause.UNKNOWN_REQUESTS);
    Units literal =
        Units.of(shop().on("a", READ, WRITE).recording(), UnitOptions.defaults().withLiteral(true));
    assertThat(literal.all()).hasSize(2);
    assertThat(causes(literal)).containsExactly(Incompleteness.Cause.UNKNOWN_REQUESTS);
  }

  @Test
  void noPoolAndNoPaddingPartsAWriteFromItsRead() {
    Random random = new Random(12);
    for (int round = 0; round < 100; round++) {
      Scenario scenario = shop();
      int pool = 1 + random.nextInt(4);
      int padded = 0;
      for (int stock = 4; stock > 1; stock--) {
        for (String sql : List.of(READ, WRITE.replace("= 4", "= " + stock))) {
          for (int more = random.nextInt(12); more > 0; more--) {
            scenario.on(
                "c" + random.nextInt(pool),
                random.nextBoolean()
                    ? "INSERT INTO countries VALUES (" + ++padded + ")"
                    : "SELECT stock FROM products WHERE id = " + (2 + more));
          }
          String connection = "c" + random.nextInt(pool);
          if (random.nextInt(3) == 0) {
            scenario.pause(Duration.ofSeconds(2)).ping(connection);
          }
          scenario.on(connection, random.nextBoolean() ? atomic(sql) : new String[] {sql});
        }
      }
      Units units = scenario.units();
      assertThat(scripts(units))
          .as("round %d", round)
          .allMatch(
              script ->
                  Collections.frequency(script, READ)
                      == script.stream().filter(sql -> sql.startsWith("UPDATE")).count());
      assertThat(units.incomplete()).isEmpty();
    }
  }
}
