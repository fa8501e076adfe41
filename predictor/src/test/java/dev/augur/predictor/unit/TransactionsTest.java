package dev.augur.predictor.unit;

import static dev.augur.predictor.unit.Shop.ORDER;
import static dev.augur.predictor.unit.Shop.READ;
import static dev.augur.predictor.unit.Shop.WRITE;
import static dev.augur.predictor.unit.Shop.runnable;
import static dev.augur.predictor.unit.Shop.scripts;
import static dev.augur.predictor.unit.Shop.shop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransactionsTest {
  @Test
  void eachTransactionAndEachLoneStatementIsAUnit() {
    Units units =
        runnable(
            shop()
                .session("SET NAMES utf8mb4", "BEGIN", READ, "SELECT 1", WRITE, "COMMIT", ORDER)
                .units());
    assertThat(scripts(units))
        .containsExactly(List.of("BEGIN", READ, WRITE, "COMMIT"), List.of(ORDER));
    assertThat(units.all()).allMatch(Unit::keepsSessionOrder);
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aBulkExecutionIsOneTransaction() {
    String add = "INSERT INTO countries VALUES (?)";
    Response done = new Response.Count(Response.Count.UNKNOWN, 0);
    assertThat(scripts(runnable(shop().bulk("a", add, done, 1, 2).bulk("a", add, done, 3).units())))
        .containsExactly(List.of("BEGIN", add, add, "COMMIT"), List.of("BEGIN", add, "COMMIT"));
  }

  @Test
  void implicitBeginningsAndEndsAreSpelledOut() {
    Scenario scenario =
        shop()
            .session(
                "SET autocommit = 0",
                READ,
                "COMMIT AND CHAIN",
                WRITE,
                "BEGIN",
                ORDER,
                "SET autocommit = 1")
            .session("BEGIN", READ);
    UnitOptions options = UnitOptions.defaults().withGrouping(UnitOptions.Grouping.TRANSACTION);
    assertThat(scripts(runnable(Units.of(scenario.recording(), options))))
        .containsExactly(
            List.of("BEGIN", READ, "COMMIT"),
            List.of("BEGIN", WRITE, "COMMIT"),
            List.of("BEGIN", ORDER, "COMMIT"),
            List.of("BEGIN", READ, "COMMIT"));
  }

  @Test
  void aTransactionWhoseWritesWereUndoneIsNoUnit() {
    Scenario scenario =
        shop()
            .session("BEGIN", READ, "ROLLBACK", "BEGIN", WRITE, "ROLLBACK")
            .on("a", "BEGIN", READ)
            .answered("a", WRITE, new Response.Failure(1213, "Deadlock"))
            .transaction(ORDER);
    assertThat(scripts(scenario.units()))
        .containsExactly(List.of("BEGIN", READ, "ROLLBACK"), List.of("BEGIN", ORDER, "COMMIT"));
  }

  @Test
  void theUserMayChooseTheUnitAndIgnoreSessionOrder() {
    RecordedRun recording = shop().request(READ, WRITE).session(READ, ORDER).recording();
    UnitOptions options = UnitOptions.defaults().withSessionOrder(false);
    Units single = Units.of(recording, options.withGrouping(UnitOptions.Grouping.TRANSACTION));
    assertThat(single.all()).hasSize(4).noneMatch(Unit::keepsSessionOrder);
    assertThat(single.incomplete()).isEmpty();
    assertThat(scripts(Units.of(recording, options.withGrouping(UnitOptions.Grouping.CONNECTION))))
        .containsExactly(List.of(READ, WRITE), List.of(READ, ORDER));
  }

  @Test
  void aWitnessNamesItsUnits() {
    Trace plain = shop().on("a", READ).on("b", READ).on("a", WRITE).on("b", ORDER).trace();
    List<Event> events = new ArrayList<>();
    for (Event event : plain.events()) {
      if (event instanceof Event.Statement old) {
        Context context =
            new Context("test", old.context().isolation(), true, true, false, "U" + old.session());
        events.add(
            new Event.Statement(
                old.session(),
                old.sent(),
                old.time(),
                old.sql(),
                List.of(),
                old.response(),
                context));
      }
    }
    RecordedRun recording = Rerun.of(new Trace(plain.server(), plain.databases(), events, true));
    assertThat(scripts(Units.of(recording, UnitOptions.defaults())))
        .containsExactly(List.of(READ, WRITE), List.of(READ, ORDER));
  }

  @Test
  void aTransactionKeepsTheNamedLockThatItRanUnder() {
    String lock = "SELECT GET_LOCK('stock', 5)";
    Scenario scenario =
        shop().session(lock, "BEGIN", WRITE, "COMMIT", "DO RELEASE_LOCK('stock')", ORDER);
    assertThat(scripts(runnable(scenario.units())))
        .containsExactly(
            List.of(lock, "BEGIN", WRITE, "COMMIT", "DO RELEASE_ALL_LOCKS()"), List.of(ORDER));
  }

  @Test
  void aTransactionKeepsTheTableLockThatItRanUnder() {
    String lock = "LOCK TABLES products WRITE";
    Scenario scenario =
        shop().session("SET autocommit = 0", lock, READ, WRITE, "COMMIT", "UNLOCK TABLES");
    assertThat(scripts(runnable(scenario.units())))
        .containsExactly(List.of(lock, READ, WRITE, "COMMIT", "UNLOCK TABLES"));
  }

  @Test
  void aTransactionBringsItsTemporaryTableUnlessSharedRowsFilledThat() {
    String create = "CREATE TEMPORARY TABLE picked (id INT)";
    String fill = "INSERT INTO picked VALUES (1)";
    String use = "DELETE FROM products WHERE id IN (SELECT id FROM picked)";
    assertThat(scripts(runnable(shop().session(create, fill, use).units())))
        .containsExactly(List.of(create, fill, use));
    Units copied =
        shop().session(create, "INSERT INTO picked SELECT id FROM products", use).units();
    assertThat(copied.all()).extracting(Unit::modelled).containsExactly(true, false);
    assertThat(copied.unmodelled()).singleElement().asString().contains("temporary table");
  }

  @Test
  void onlyDefinitionsOfTablesInUseEndAScope() {
    Scenario scenario =
        shop()
            .session(WRITE, "CREATE DATABASE other", "CREATE TABLE other.t (id INT)")
            .session("INSERT INTO other.t VALUES (1)", "TRUNCATE countries", ORDER)
            .session("TRUNCATE orders", ORDER, WRITE);
    assertThat(runnable(scenario.units()).all())
        .extracting(Unit::scope)
        .containsExactly(0, 1, 0, 2, 2);
  }
}
