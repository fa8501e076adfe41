package dev.augur.predictor.unit;

import static dev.augur.predictor.unit.Shop.ORDER;
import static dev.augur.predictor.unit.Shop.READ;
import static dev.augur.predictor.unit.Shop.WRITE;
import static dev.augur.predictor.unit.Shop.causes;
import static dev.augur.predictor.unit.Shop.runnable;
import static dev.augur.predictor.unit.Shop.scripts;
import static dev.augur.predictor.unit.Shop.shop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Overview;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlindspotsTest {
  private static final Response NO_ROWS = new Response.Rows(List.of("a"), List.of());

  private static String oddRead(String table) {
    return "SELECT id FROM " + table + " WHERE MATCH (id) AGAINST ('a')";
  }

  private static Units saleWith(String sql) {
    return shop()
        .on("a", "BEGIN")
        .answered("a", sql, NO_ROWS)
        .on("a", READ, WRITE, "COMMIT")
        .units();
  }

  @Test
  void aReadOnlyTraceIsCompleteAndAnEmptyOneIsNot() {
    assertThat(shop().session(READ, READ).units().incomplete()).isEmpty();
    assertThat(causes(shop().session("SELECT 1").units()))
        .containsExactly(Incompleteness.Cause.NO_TABLES);
  }

  @Test
  void anOddReadOfATableThatNobodyWritesIsHarmlessButKeepsItsSnapshot() {
    Units units = runnable(saleWith(oddRead("countries")));
    assertThat(units.incomplete()).isEmpty();
    assertThat(scripts(units))
        .containsExactly(
            List.of("START TRANSACTION WITH CONSISTENT SNAPSHOT", READ, WRITE, "COMMIT"));
  }

  @Test
  void anOddReadOfAWrittenTableIsListedAndItsUnitIsStillSearched() {
    Units units = saleWith(oddRead("products"));
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNMODELLED);
    assertThat(units.unmodelled().get(0).tables()).containsExactly("products");
    assertThat(units.all().get(0).modelled()).isTrue();
    assertThat(units.all().get(0).inferences()).singleElement().asString().contains("left out");
  }

  @Test
  void whatALockThatIsNotModelledProtectsIsLeftOutWithItsReason() {
    Units units = saleWith(oddRead("countries") + " FOR UPDATE");
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNMODELLED);
    assertThat(units.all()).isEmpty();
    assertThat(units.leftOut()).singleElement().asString().contains("modelled");
  }

  @Test
  void aWriteThatIsNotModelledTakesOnlyItsOwnTablesWithIt() {
    String odd = "DELETE FROM countries WHERE MATCH (id) AGAINST ('a')";
    Units units =
        shop()
            .on("a", "BEGIN")
            .answered("a", odd, new Response.Count(0, 0))
            .on("a", "SELECT id FROM countries", READ, WRITE, "COMMIT")
            .units();
    assertThat(scripts(runnable(units))).containsExactly(List.of("BEGIN", READ, WRITE, "COMMIT"));
    assertThat(units.all().get(0).modelled()).isTrue();
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNMODELLED);
  }

  @Test
  void aLockQueryThatTouchesNoTableRemovesNothing() {
    String lock = "SELECT GET_LOCK('a', 0)";
    Units units = saleWith(lock);
    assertThat(scripts(runnable(units)).get(0)).startsWith("BEGIN", lock, READ, WRITE, "COMMIT");
    assertThat(units.all().get(0).modelled()).isTrue();
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void everyStatementOnTablesIsInAUnitOrAccountedFor() {
    Units units =
        shop()
            .session("TRUNCATE countries", "DO 0 /* augur:setup */", ORDER, READ)
            .session("DO 0 /* augur:application */", "BEGIN", READ, WRITE, "COMMIT")
            .request("BEGIN", ORDER, "ROLLBACK")
            .on("a", "BEGIN", ORDER)
            .units();
    assertThat(units.all()).hasSize(1);
    assertThat(units.leftOut())
        .extracting(each -> each.name() + " " + each.statements() + ": " + each.reason())
        .containsExactly(
            "work on connection 1 1: it changes the schema",
            "work on connection 1 2: it is a test's set-up, assertions or cleaning",
            "work of request r3 1: its writes were rolled back",
            "work on connection 4 1: the recording ended before it did");
  }

  @Test
  void codeThatOnlyEverRolledBackIsUnsearchedHoweverMuchElseCommits() {
    Scenario scenario = shop().session("BEGIN", READ, WRITE, "ROLLBACK");
    for (int more = 0; more < 5; more++) {
      scenario.transaction("SELECT id FROM orders", ORDER);
    }
    assertThat(causes(scenario.units())).containsExactly(Incompleteness.Cause.ROLLED_BACK);
    assertThat(scenario.transaction(READ, WRITE).units().incomplete()).isEmpty();
  }

  @Test
  void aRequestsOwnRollbackIsTheApplicationAtWork() {
    Units units = shop().transaction(ORDER).request("BEGIN", READ, WRITE, "ROLLBACK").units();
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aWriteToADatabaseThatWasNotRecordedMatters() {
    Units units = shop().answered("a", "DELETE FROM elsewhere.t", new Response.Count(1, 0)).units();
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNMODELLED);
  }

  @Test
  void testsThatRollBackAreNotHiddenByTheirFixtures() {
    Units units =
        shop().session(ORDER, ORDER, ORDER).session("BEGIN", READ, WRITE, "ROLLBACK").units();
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.ROLLED_BACK);
    assertThat(units.incomplete().get(0).advice()).contains("@Transactional");
  }

  @Test
  void norByTheKeysThatHibernateDrawsFromATable() {
    Scenario scenario =
        shop()
            .session(
                "CREATE TABLE orders_seq (next_val BIGINT)", "INSERT INTO orders_seq VALUES (1)")
            .transaction(
                "SELECT next_val FROM orders_seq FOR UPDATE",
                "UPDATE orders_seq SET next_val = 51");
    scenario.session("BEGIN", READ, WRITE, "ROLLBACK");
    assertThat(causes(scenario.units())).containsExactly(Incompleteness.Cause.ROLLED_BACK);
  }

  /** As Spring runs a transactional test. Hibernate sends none of its writes. */
  private static final String[] WRAPPED_TEST = {
    "SET autocommit = 0", READ, "DO 0 /* augur:test */", READ, "DO 0 /* augur:setup */", "ROLLBACK"
  };

  @Test
  void aMarkerGivesAwayATestThatRunsInsideItsOwnTransaction() {
    Units units = shop().session(WRAPPED_TEST).units();
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.ROLLED_BACK);
    assertThat(units.incomplete().get(0).advice()).contains("@Transactional");
  }

  @Test
  void testsThatCommitDoNotMakeUpForIt() {
    String[] committing = {"SET autocommit = 0", "DO 0 /* augur:test */", READ, WRITE, "COMMIT"};
    Units units = shop().session(WRAPPED_TEST).session(committing).session(committing).units();
    assertThat(units.incomplete()).singleElement().asString().contains("of their own (1 of 3)");
  }

  @Test
  void withoutMarkersWritesThatWereNeverSentGetAHint() {
    Units units = shop().transaction(ORDER).session("SET autocommit = 0", READ, "ROLLBACK").units();
    assertThat(units.notes()).anyMatch(note -> note.contains("@Transactional"));
    units = shop().transaction(READ, WRITE).session("SET autocommit = 0", READ, "ROLLBACK").units();
    assertThat(units.notes()).isEmpty();
  }

  @Test
  void aRollbackAfterAnErrorIsTheApplicationAtWork() {
    String duplicate = "INSERT INTO products VALUES (1, 1)";
    assertThat(
            shop()
                .transaction(WRITE)
                .session("BEGIN", duplicate, "ROLLBACK", "BEGIN", duplicate, "ROLLBACK")
                .units()
                .incomplete())
        .isEmpty();
  }

  @Test
  void testsThatNeverSentTheirWritesGetANote() {
    Units units = shop().session("SET autocommit = 0", READ, "ROLLBACK").units();
    assertThat(units.incomplete()).isEmpty();
    assertThat(units.notes()).singleElement().asString().contains("may never send the writes");
  }

  @Test
  void aGapOrAMissingEndIsDamage() {
    Trace whole = shop().transaction(READ, WRITE).trace();
    List<Event> events = new ArrayList<>(whole.events());
    events.add(3, new Event.Gap(1, events.get(2).time(), "an unknown command"));
    RecordedRun recording = Rerun.of(new Trace(whole.server(), whole.databases(), events, false));
    Units units = Units.of(recording, UnitOptions.defaults());
    assertThat(causes(units)).hasSize(2).containsOnly(Incompleteness.Cause.DAMAGED_TRACE);
    assertThat(units.all().get(0).modelled()).isFalse();
  }

  @Test
  void theOverviewCountsUnitsTablesAndShapes() {
    RecordedRun recording = shop().request(READ, WRITE).request(READ).recording();
    Overview overview = Overviews.of(recording, Units.of(recording, UnitOptions.defaults()));
    assertThat(overview.units()).containsExactly(new Overview.UnitCount("tagged request", 2, 1));
    assertThat(overview.tables()).contains(new Overview.TableUse("products", 1, 2, 1));
    assertThat(overview.shapes()).extracting(Overview.ShapeUse::count).containsExactly(2L, 1L);
  }
}
