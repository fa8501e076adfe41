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
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Incompleteness;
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
  void shortConnectionsAreRequestsWhenWritesFollowBareReads() {
    Units units = shop().session(READ, WRITE).session(READ, ORDER).units();
    assertThat(scripts(units)).containsExactly(List.of(READ, WRITE), List.of(READ, ORDER));
    assertThat(units.notes()).singleElement().asString().contains("short-lived connection");
    assertThat(units.all().get(0).inferences()).hasSize(1);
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
    assertThat(units.notes()).singleElement().asString().contains("pings");
  }

  @Test
  void aLoneConnectionOrASilentPoolHidesItsRequests() {
    for (Scenario scenario :
        List.of(
            shop().session(READ, WRITE, READ, ORDER),
            shop()
                .on("a", READ)
                .on("b", READ)
                .on("a", WRITE)
                .on("b", WRITE)
                .close("a")
                .close("b"))) {
      Units units = scenario.units();
      assertThat(kinds(units)).containsOnly(Unit.Kind.TRANSACTION);
      assertThat(causes(units)).containsExactly(Incompleteness.Cause.UNKNOWN_REQUESTS);
    }
  }
}
