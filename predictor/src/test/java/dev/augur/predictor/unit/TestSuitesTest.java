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
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class TestSuitesTest {
  private static final String SAVE = "SAVEPOINT active_record_1";
  private static final String RELEASE = "RELEASE " + SAVE;
  private static final String FIXTURE = "UPDATE products SET stock = 50";
  private static final String ASSERTION = "SELECT COUNT(*) FROM orders";
  private static final String TAG = " /*request_id='r'*/";
  private static final List<String> SALE = List.of("BEGIN", READ, WRITE, "COMMIT");

  @Test
  void aRailsSandboxsSavepointsAreTheApplicationsTransactions() {
    Scenario scenario = shop().on("a", "INSERT INTO countries VALUES (1)");
    for (int test = 0; test < 2; test++) {
      scenario.on("a", "BEGIN", FIXTURE, SAVE, "DELETE FROM products", "ROLLBACK TO " + SAVE);
      scenario.on("a", SAVE, READ, WRITE, RELEASE, SAVE, ORDER, RELEASE, ASSERTION, "ROLLBACK");
    }
    Units units = runnable(scenario.units());
    List<String> order = List.of("BEGIN", ORDER, "COMMIT");
    assertThat(scripts(units)).containsExactly(SALE, order, SALE, order);
    assertThat(units.all()).extracting(Unit::scope).containsExactly(0, 0, 1, 1);
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void djangoNestsItsTestsInTheirClass() {
    Scenario scenario =
        shop().on("a", "SET autocommit = 0", "SAVEPOINT s1_x1", FIXTURE, "RELEASE SAVEPOINT s1_x1");
    for (String test : List.of("SAVEPOINT s1_x2", "SAVEPOINT s1_x3")) {
      scenario.on("a", test, "SAVEPOINT s1_x9", READ, WRITE, "RELEASE SAVEPOINT s1_x9", ASSERTION);
      scenario.on("a", "ROLLBACK TO " + test, "RELEASE " + test);
    }
    Units units = runnable(scenario.on("a", "ROLLBACK", "SET autocommit = 1").units());
    assertThat(scripts(units)).containsExactly(SALE, SALE);
    assertThat(units.all()).extracting(Unit::scope).containsExactly(0, 1);
    assertThat(units.notes().get(0)).contains("(2)");
  }

  @Test
  void anApplicationsOwnRollbackIsNoSandbox() {
    Scenario scenario = shop();
    for (int round = 0; round < 2; round++) {
      scenario.on("a", "BEGIN", SAVE, ORDER, RELEASE, "ROLLBACK");
      scenario.on("a", "BEGIN", READ, WRITE, "COMMIT", "BEGIN", READ, WRITE, "COMMIT");
    }
    assertThat(scripts(scenario.units())).hasSize(4).containsOnly(SALE);
  }

  @Test
  void aFailedRequestThatLooksLikeATestLeavesEarlierRequestsInTheSearch() {
    String save = "SAVEPOINT s1_x1";
    Scenario scenario =
        shop()
            .transaction(READ, WRITE)
            .session("BEGIN", save, ORDER, "ROLLBACK TO " + save, "ROLLBACK");
    assertThat(scripts(scenario.transaction(ORDER).units())).contains(SALE);
  }

  @Test
  void whereATestHasRequestsTheRestIsItsOwn() {
    Units units =
        shop()
            .on(
                "a",
                "BEGIN",
                SAVE,
                FIXTURE,
                RELEASE,
                READ + TAG,
                SAVE,
                WRITE + TAG,
                RELEASE,
                ORDER + TAG,
                ASSERTION,
                "ROLLBACK")
            .units();
    assertThat(scripts(runnable(units)))
        .containsExactly(List.of(READ, "BEGIN", WRITE, "COMMIT", ORDER));
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aSandboxNeedsNoSavepointIfItHasAMarkerOrAnotherWorkerHasOne() {
    String request = "DO 0 /* augur:request */";
    Units marked = shop().session("BEGIN", request, READ, WRITE, "ROLLBACK").units();
    assertThat(scripts(marked)).containsExactly(List.of(READ, WRITE));
    Units workers =
        shop()
            .session("BEGIN", SAVE, READ, WRITE, RELEASE, "ROLLBACK")
            .session("BEGIN", READ + TAG, WRITE + TAG, "ROLLBACK")
            .units();
    assertThat(scripts(workers)).containsExactly(SALE, List.of(READ, WRITE));
    Units spring = shop().session("SET autocommit = 0", READ, request, WRITE, "ROLLBACK").units();
    assertThat(causes(spring)).containsExactly(Incompleteness.Cause.ROLLED_BACK);
  }

  @Test
  void anUntaggedReadBeforeASavepointMayBeTheApplications() {
    Units units = shop().on("a", "BEGIN", READ, SAVE, WRITE, RELEASE, "ROLLBACK").units();
    assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNKNOWN_REQUESTS);
  }

  @Test
  void markersHoldForEveryConnectionToTheDatabase() {
    Scenario scenario = shop().session(FIXTURE);
    for (int test = 0; test < 2; test++) {
      scenario.on("test", "DO 0 /* augur:test sells */", FIXTURE, "DO 0 /* augur:application */");
      scenario.transaction(READ, WRITE).on("test", "DO 0 /* augur:setup */", ASSERTION, ORDER);
    }
    Units units = runnable(scenario.units());
    assertThat(scripts(units)).containsExactly(SALE, SALE);
    assertThat(units.all()).extracting(Unit::scope).containsExactly(0, 1);
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aRequestMarkerHoldsForItsConnectionUntilTheNext() {
    Units units =
        shop()
            .on("a", "DO 0 /* augur:request POST /buy */", READ)
            .on("b", ORDER)
            .on("a", WRITE, "DO 0 /* augur:end */", ORDER)
            .units();
    assertThat(scripts(units))
        .containsExactly(List.of(READ, WRITE), List.of(ORDER), List.of(ORDER));
    assertThat(units.all().get(0).name()).endsWith("POST /buy");
  }

  @Test
  void aCommentThatOnlyMentionsAMarkerIsNone() {
    assertThat(
            shop()
                .session(WRITE + " /* see augur:setup */", ORDER + " /* augur:setups */")
                .units()
                .all())
        .hasSize(2);
  }

  @Test
  void aSavepointThatIsNeverReleasedEndsAtTheNextOrWithItsRequest() {
    String save = "SAVEPOINT trans2";
    String inner = "SAVEPOINT trans3";
    Units units =
        shop().session("BEGIN", save, inner, ORDER, save, READ, WRITE, "ROLLBACK").units();
    assertThat(scripts(runnable(units)))
        .containsExactly(List.of("BEGIN", inner, ORDER, "COMMIT"), SALE);
    Units tagged =
        shop().session("BEGIN", save, READ + TAG, WRITE + TAG, ASSERTION, "ROLLBACK").units();
    assertThat(scripts(tagged)).containsExactly(SALE);
  }

  @Test
  void aSavepointMayGoOnAfterItsRollback() {
    Scenario scenario =
        shop()
            .session("BEGIN", SAVE, ORDER, "ROLLBACK TO " + SAVE, READ, WRITE, RELEASE, "ROLLBACK");
    assertThat(scripts(runnable(scenario.units()))).containsExactly(SALE);
  }

  private static String marker(String text) {
    return "DO 0 /* augur:" + text + " */";
  }

  @Test
  void anAgentMarksTheApplicationsTransactionsInsideATests() {
    for (String ending : List.of("ROLLBACK", "COMMIT")) {
      Scenario scenario =
          shop()
              .on("a", "SET autocommit = 0", marker("test t"), marker("application"))
              .on("a", marker("sandbox"), marker("fixture"), FIXTURE)
              .on("a", marker("request buy") + TAG, ASSERTION, marker("begin read-committed"))
              .on("a", READ, SAVE, WRITE, RELEASE, marker("commit"))
              .on("b", marker("request buy") + TAG, "DELETE FROM countries")
              .on("a", marker("begin"), READ, ORDER, marker("rollback"))
              .on("a", marker("fixture"), ASSERTION, ending);
      Units units = runnable(scenario.units());
      assertThat(scripts(units))
          .containsExactly(
              List.of(
                  ASSERTION,
                  "BEGIN",
                  READ,
                  SAVE,
                  WRITE,
                  RELEASE,
                  "COMMIT",
                  "DELETE FROM countries"));
      Unit unit = units.all().get(0);
      assertThat(unit.steps().subList(1, 7))
          .allMatch(step -> step.call().level() == IsolationLevel.READ_COMMITTED);
      assertThat(unit.name()).isEqualTo("request 1 in test t");
      assertThat(unit.caller()).isEqualTo("buy");
      assertThat(units.incomplete()).isEmpty();
    }
  }

  @Test
  void unmarkedWorkBesideARequestIsTheTestsOwnButDoubtfulIfItLooksRacy() {
    for (String[] own : List.of(new String[] {READ, WRITE}, SALE.toArray(String[]::new))) {
      Units units = shop().on("a", marker("test"), ORDER + TAG).on("a", own).units();
      assertThat(scripts(units)).containsExactly(List.of(ORDER));
      assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNKNOWN_REQUESTS);
    }
    Units asserting =
        shop()
            .on(
                "a",
                marker("test"),
                FIXTURE,
                ASSERTION,
                ORDER,
                WRITE + TAG,
                READ,
                "DELETE FROM products")
            .units();
    assertThat(scripts(asserting)).containsExactly(List.of(WRITE));
    assertThat(asserting.incomplete()).isEmpty();
  }

  @Test
  void aFixtureMarkerHoldsForItsConnectionOnly() {
    Scenario scenario =
        shop()
            .on("a", marker("fixture"), FIXTURE)
            .transaction(READ, WRITE)
            .on("a", ASSERTION, marker("end"), ORDER);
    assertThat(scripts(scenario.units())).containsExactly(SALE, List.of(ORDER));
  }

  @Test
  void aMarkedRequestMayRollBack() {
    Scenario scenario =
        shop()
            .transaction(ORDER)
            .on("a", "SET autocommit = 0", marker("test"), marker("request buy") + TAG)
            .on("a", READ, WRITE, "ROLLBACK")
            .request(ORDER);
    assertThat(scenario.units().incomplete()).isEmpty();
  }

  @Test
  void framesTellTheApplicationFromItsTest() {
    Trace plain =
        shop()
            .session("BEGIN", READ, SAVE, FIXTURE, RELEASE, READ + " ", WRITE, "ROLLBACK")
            .trace();
    Units units =
        withFrames(
            plain,
            sql -> {
              boolean sells = sql.equals(READ + " ") || sql.equals(WRITE);
              return List.of(new Frame(sells ? "app/shop.rb" : "test/shop_test.rb", 1, ""));
            });
    assertThat(scripts(units)).containsExactly(List.of(READ + " ", WRITE));
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aWorkersTransactionIsNotThatOfATestWhichBeginsMeanwhile() {
    assertThat(causesAroundMarker(List.of(new Frame("app/worker.rb", 1, "")))).isEmpty();
    assertThat(causesAroundMarker(List.of())).contains(Incompleteness.Cause.ROLLED_BACK);
  }

  @Test
  void twoWorkersOnOneConnectionAreNotJoined() {
    assertThat(unitsOfWorkers("a", "b")).isEqualTo(2);
    assertThat(unitsOfWorkers("a", "a")).isEqualTo(1);
    assertThat(unitsOfWorkers("", "b")).isEqualTo(1);
  }

  private static int unitsOfWorkers(String reader, String writer) {
    String marker = "DO 0 /* augur:end %s */";
    return shop()
        .session(marker.formatted(reader), READ, marker.formatted(writer), WRITE)
        .units()
        .all()
        .size();
  }

  private static List<Incompleteness.Cause> causesAroundMarker(List<Frame> frames) {
    Trace plain = shop().session("BEGIN", READ, "DO 0 /* augur:test */", WRITE, "COMMIT").trace();
    return causes(withFrames(plain, sql -> frames));
  }

  private static Units withFrames(Trace plain, Function<String, List<Frame>> framesOfSql) {
    List<Event> events = new ArrayList<>(plain.events());
    events.replaceAll(
        event ->
            event instanceof Event.Statement old
                ? new Event.Statement(
                    old.session(),
                    old.sent(),
                    old.time(),
                    old.sql(),
                    List.of(),
                    old.response(),
                    old.context(),
                    0,
                    framesOfSql.apply(old.sql()))
                : event);
    Trace trace = new Trace(plain.server(), plain.databases(), events, true);
    return Units.of(Rerun.of(trace), UnitOptions.defaults());
  }

  @Test
  void aRunThatIsAllSetUpIsNotClean() {
    assertThat(causes(shop().session("DO 0 /* augur:setup */", WRITE).units()))
        .containsExactly(Incompleteness.Cause.NO_TABLES);
  }
}
