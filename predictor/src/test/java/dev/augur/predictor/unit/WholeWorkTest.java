package dev.augur.predictor.unit;

import static dev.augur.predictor.unit.Shop.ORDER;
import static dev.augur.predictor.unit.Shop.READ;
import static dev.augur.predictor.unit.Shop.WRITE;
import static dev.augur.predictor.unit.Shop.kinds;
import static dev.augur.predictor.unit.Shop.shop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import org.junit.jupiter.api.Test;

class WholeWorkTest {
  private static final String ORDERS = "SELECT id FROM orders WHERE product_id = 1";
  private static final String TAKE = "UPDATE products SET stock = stock - 1 WHERE id = 1";
  private static final String[] VIEW = {"BEGIN", READ, ORDERS, "COMMIT"};
  private static final String[] SALE = {"BEGIN", TAKE, ORDER, "COMMIT"};

  /** Connections a and b, after they have run side by side for a while. */
  private static Scenario streams() {
    Scenario scenario = shop();
    for (int round = 0; round < 4; round++) {
      scenario.on("a", "BEGIN", "SELECT id FROM countries");
      scenario.on("b", "BEGIN", "SELECT id FROM countries", "COMMIT").on("a", "COMMIT");
    }
    return scenario;
  }

  private static long joins(Scenario scenario) {
    Units units = scenario.units();
    assertThat(units.incomplete()).isEmpty();
    return kinds(units).stream().filter(Unit.Kind.INFERRED_REQUEST::equals).count();
  }

  @Test
  void wholeTransactionsOfConcurrentStreamsStayApart() {
    assertThat(joins(streams().on("b", SALE).on("a", VIEW).on("b", SALE))).isZero();
    assertThat(joins(streams().on("a", SALE).on("a", VIEW).on("a", SALE))).isZero();
  }

  @Test
  void withoutConcurrencyTheyAreACheckAndItsAct() {
    assertThat(joins(shop().on("b", SALE).on("a", VIEW).on("b", SALE))).isOne();
  }

  @Test
  void aStreamsWriteThatAlwaysFollowsOneReadActsOnIt() {
    assertThat(joins(streams().on("a", VIEW).on("b", VIEW).on("a", SALE).on("b", SALE)))
        .isEqualTo(2);
  }

  @Test
  void aStreamsWriteStillActsOnALoneQueryOrAQuantity() {
    assertThat(joins(streams().on("b", SALE).on("a", "BEGIN", READ, "COMMIT").on("b", SALE)))
        .isOne();
    assertThat(
            joins(
                streams()
                    .on("a", VIEW)
                    .on("b", "BEGIN", "DELETE FROM countries WHERE id = 1", "COMMIT")
                    .on("b", "BEGIN", WRITE, "COMMIT")))
        .isOne();
  }

  @Test
  void anUpdateInPlaceThatOftenRunsWithoutAReadNeedsNone() {
    Scenario alone = shop();
    Scenario checked = shop();
    for (int round = 0; round < 20; round++) {
      alone.on("b", SALE);
      checked.on("a", VIEW).on("b", SALE);
    }
    assertThat(joins(alone.on("a", VIEW).on("b", SALE))).isZero();
    assertThat(joins(checked)).isEqualTo(20);
  }
}
