package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import dev.augur.trace.Cell;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          15 | POST  | /items/1        | item%5Bunit_price%5D=20&x=1   | LOW
          15 | POST  | /items/1        | {"unitPrice": 20.00}          | LOW
          15 | POST  | /items/1        | raise=5&page=20               | HIGH
          15 | POST  | /items/1        | unit_price=200                | HIGH
          0  | POST  | /items/1        | unit_price=20                 | HIGH
          0  | PATCH | /items/1        | unit_price=20                 | LOW
          0  | POST  | /?action=update | unit_price=20                 | LOW
          0  | POST  | /items/1/edit   | unit_price=20                 | LOW
          0  | POST  | /editions/1     | unit_price=20                 | HIGH
          """)
  void aValueThatTheRequestSendsForTheColumnIsNotComputed(
      int old, String method, String target, String body, Rank rank) {
    Trace plain =
        Scenario.schema(
                "CREATE TABLE item (id INT PRIMARY KEY, unit_price INT); INSERT INTO item VALUES (1, "
                    + old
                    + ")")
            .session(
                "SELECT * FROM item WHERE id = 1", "UPDATE item SET unit_price = 20 WHERE id = 1")
            .trace();
    List<Event> events =
        plain.events().stream()
            .map(event -> event instanceof Event.Statement sent ? sent.withRequest(1) : event)
            .toList();
    Cell.Bytes bytes = new Cell.Bytes(body.getBytes(StandardCharsets.UTF_8));
    WebRequest request =
        new WebRequest(1, method, target, "/items/{id}", List.of(), bytes, 200, 0, 1, false, false);
    Trace trace = new Trace(plain.server(), plain.databases(), events, List.of(request), true);

    assertThat(Predictor.predict(trace, Options.defaults().withFixes(false)).findings())
        .extracting(Finding::rank)
        .containsExactly(rank);
  }
}
