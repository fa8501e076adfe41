package dev.augur.predictor.unit;

import static dev.augur.predictor.unit.Shop.ORDER;
import static dev.augur.predictor.unit.Shop.READ;
import static dev.augur.predictor.unit.Shop.WRITE;
import static dev.augur.predictor.unit.Shop.kinds;
import static dev.augur.predictor.unit.Shop.runnable;
import static dev.augur.predictor.unit.Shop.scripts;
import static dev.augur.predictor.unit.Shop.shop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.trace.Cell;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestsTest {
  private static final String TAG = " /*request_id='r'*/";

  @Test
  void aTagJoinsTransactionsAcrossConnections() {
    Units units =
        shop()
            .on("a", READ + TAG)
            .on("a", READ + " /*request_id='other'*/")
            .on("b", "BEGIN", WRITE + TAG, "COMMIT")
            .units();
    assertThat(scripts(runnable(units)))
        .containsExactly(List.of(READ, "BEGIN", WRITE, "COMMIT"), List.of(READ));
    assertThat(units.all()).noneMatch(Unit::keepsSessionOrder);
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void aTraceIdJoinsSpansUnlessItIsZero() {
    String form = " /*traceparent='00-%s-%s-01'*/";
    for (String trace : List.of("4bf92f3577b34da6a3ce929d0e0e4736", "0".repeat(32))) {
      Units units =
          shop()
              .session(
                  WRITE + form.formatted(trace, "00f067aa0ba902b7"),
                  ORDER + form.formatted(trace, "b7ad6b7169203331"))
              .units();
      assertThat(units.all()).hasSize(trace.startsWith("0") ? 2 : 1);
    }
  }

  @Test
  void aTagCountsOnlyInACommentAndUnderItsOwnKey() {
    String inText = "INSERT INTO orders (token) VALUES (\"request_id='r'\")";
    Units units = shop().session(WRITE + TAG, inText, ORDER + " /*parent_request_id='r'*/").units();
    assertThat(kinds(units))
        .containsExactly(Unit.Kind.TAGGED_REQUEST, Unit.Kind.TRANSACTION, Unit.Kind.TRANSACTION);
  }

  @Test
  void onlyAJobKeySplitsARequest() {
    Scenario job = shop().on("a", READ + TAG, WRITE + " /*job='Restock',request_id='r'*/");
    assertThat(kinds(job.units()))
        .containsExactly(Unit.Kind.TAGGED_REQUEST, Unit.Kind.BACKGROUND_JOB);
    Scenario slow = shop().on("a", READ + TAG).pause(Duration.ofMinutes(3)).on("b", WRITE + TAG);
    assertThat(scripts(slow.units())).containsExactly(List.of(READ, WRITE));
  }

  @Test
  void anHttpRequestIsOneUnitAndOtherStatementsAreCutAsWithoutTags() {
    Trace plain = shop().on("a", READ).on("c", ORDER).on("b", WRITE + TAG).trace();
    List<Event> events = new ArrayList<>(plain.events());
    events.replaceAll(
        event ->
            event instanceof Event.Statement sent && !sent.sql().equals(ORDER)
                ? sent.withRequest(7)
                : event);
    Cell.Bytes body = new Cell.Bytes(new byte[0]);
    WebRequest web =
        new WebRequest(
            7, "POST", "/buy/1", "POST /buy/{id}", List.of(), body, 200, 0, 1, false, false);
    Trace trace = new Trace(plain.server(), plain.databases(), events, List.of(web), true);
    Units units = Units.of(Rerun.of(trace), UnitOptions.defaults());
    assertThat(scripts(units)).containsExactly(List.of(READ, WRITE), List.of(ORDER));
    assertThat(units.all()).extracting(Unit::request).containsExactly(7, WebRequest.NONE);
    assertThat(units.all().get(0).name()).isEqualTo("request 7 (POST /buy/{id})");
    assertThat(units.all().get(0).caller()).isEqualTo("POST /buy/{id}");
  }

  @Test
  void shortConnectionsThatOpenAlikeAreRequests() {
    Units units = shop().session(READ, WRITE).session(READ, ORDER).units();
    assertThat(scripts(units)).containsExactly(List.of(READ, WRITE), List.of(READ, ORDER));
    assertThat(units.all().get(0).inferences()).singleElement().asString().contains("short-lived");
    assertThat(units.notes()).singleElement().asString().contains("inferred (2)");
    assertThat(units.incomplete()).isEmpty();
  }

  @Test
  void nothingIsInferredWhenReadsAreInsideTransactions() {
    RecordedRun recording =
        shop().session("BEGIN", READ, WRITE, "COMMIT", ORDER).session(WRITE, ORDER).recording();
    assertThat(kinds(Units.of(recording, UnitOptions.defaults())))
        .hasSize(4)
        .containsOnly(Unit.Kind.TRANSACTION);
    Units asked =
        Units.of(recording, UnitOptions.defaults().withGrouping(UnitOptions.Grouping.REQUEST));
    assertThat(kinds(asked)).hasSize(2).containsOnly(Unit.Kind.INFERRED_REQUEST);
  }

  @Test
  void aPoolsPingsPartRequests() {
    Units units = shop().ping("a").on("a", READ, WRITE).ping("a").on("a", READ, ORDER).units();
    assertThat(scripts(units)).containsExactly(List.of(READ, WRITE), List.of(READ, ORDER));
    assertThat(units.all().get(0).inferences()).singleElement().asString().contains("pings");
  }

  @Test
  void pingsAfterIdlingDoNotMakeOneRequestOfMany() {
    Scenario scenario = shop();
    for (int burst = 0; burst < 2; burst++) {
      scenario.ping("a").on("a", READ, WRITE, READ, WRITE);
    }
    assertThat(scripts(scenario.units())).hasSize(4).containsOnly(List.of(READ, WRITE));
  }

  @Test
  void parallelReadsOfOneRequestStayInIt() {
    String orders = "SELECT id FROM orders";
    Units units =
        shop()
            .on("a", "BEGIN", READ + TAG)
            .on("b", "BEGIN", orders + TAG, "COMMIT")
            .on("a", WRITE + TAG, "COMMIT")
            .units();
    assertThat(scripts(runnable(units)))
        .containsExactly(List.of("BEGIN", READ, orders, WRITE, "COMMIT"));
  }

  @Test
  void aSecondConnectionKeepsTheLocksThatTheRequestHadAndGainsNone() {
    String mutex = "SELECT id FROM countries FOR UPDATE";
    Scenario locked =
        shop().on("a", "BEGIN", mutex + TAG).on("b", READ + TAG, WRITE + TAG).on("a", "COMMIT");
    assertThat(scripts(runnable(locked.units())))
        .containsExactly(List.of("BEGIN", mutex, READ, WRITE, "COMMIT"));
    String orders = "SELECT id FROM orders";
    String lock = READ + " FOR UPDATE";
    Scenario astray =
        shop().on("a", "BEGIN", orders + TAG).on("b", lock + TAG).on("a", WRITE + TAG, "COMMIT");
    assertThat(scripts(runnable(astray.units())))
        .containsExactly(List.of("BEGIN", orders, "COMMIT", lock, "BEGIN", WRITE, "COMMIT"));
  }

  @Test
  void keysDrawnOnASecondConnectionLockNothingOfTheFirst() {
    String draw = "UPDATE ids SET n = LAST_INSERT_ID(n + 1)";
    String drawn = "SELECT LAST_INSERT_ID()";
    Scenario scenario =
        shop()
            .session("CREATE TABLE ids (n INT)", "INSERT INTO ids VALUES (7)")
            .on("a", "BEGIN", ORDER + TAG)
            .on("b", draw + TAG, drawn + TAG)
            .on("a", WRITE + TAG, "COMMIT");
    assertThat(scripts(runnable(scenario.units())))
        .endsWith(List.of(draw, drawn, "BEGIN", ORDER, WRITE, "COMMIT"));
  }

  @Test
  void aTransactionThatOnlyDrawsKeysIsNoPartOfItsRequest() {
    String draw = "UPDATE ids SET n = LAST_INSERT_ID(n + 1)";
    Scenario scenario =
        shop()
            .session("CREATE TABLE ids (n INT)", "INSERT INTO ids VALUES (7)")
            .request(READ, "BEGIN", draw, "COMMIT", WRITE);
    assertThat(scripts(scenario.units()))
        .endsWith(List.of(READ, WRITE), List.of("BEGIN", draw, "COMMIT"));
  }

  @Test
  void aNamedLockOnAConnectionOfItsOwnIsTheRequests() {
    String lock = "SELECT GET_LOCK('stock', 5)";
    String free = "DO RELEASE_LOCK('stock')";
    Scenario scenario =
        shop().on("a", lock + TAG).on("b", READ + TAG, WRITE + TAG).on("a", free + TAG);
    assertThat(scripts(runnable(scenario.units())))
        .containsExactly(List.of(lock, READ, WRITE, free));
  }
}
