package dev.augur.confirm;

import static dev.augur.confirm.race.Racetrack.number;
import static dev.augur.confirm.race.Racetrack.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.augur.confirm.race.Racetrack.Handler;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.http.FrontOptions;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small web applications, each recorded once with its routes in order. */
class ConfirmerTest {
  private final TestServer server = TestServer.shared();
  private final TestDatabase database =
      server.createDatabase(
          "CREATE TABLE cell (id INT PRIMARY KEY, n INT, name CHAR(3))",
          "INSERT INTO cell (id, n) VALUES (1, 1), (2, 1), (3, 1)",
          "CREATE TABLE guest (mail VARCHAR(9) UNIQUE)",
          "CREATE TABLE login (name VARCHAR(9))",
          "CREATE TABLE address (mail VARCHAR(9))");
  private final Map<String, Handler> routes = new LinkedHashMap<>();
  private volatile int proxyPort;
  @TempDir Path folder;

  @AfterEach
  void drop() {
    database.close();
  }

  private void serve(HttpExchange exchange) throws IOException {
    int status;
    try (Connection connection = server.connect("127.0.0.1:" + proxyPort, database.name())) {
      status =
          routes
                  .get(exchange.getRequestMethod() + " " + exchange.getRequestURI())
                  .handle(connection)
              ? 200
              : 409;
    } catch (Exception failure) {
      status = 500;
    }
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  /** The summaries of the confirmations with this judgement. */
  private List<String> confirm(Judgement wanted, Runnable afterRecording) throws Exception {
    InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer application = HttpServer.create(any, 0);
    application.setExecutor(Executors.newCachedThreadPool());
    application.createContext("/", this::serve);
    application.start();
    URI url = URI.create("http://127.0.0.1:" + application.getAddress().getPort());
    RecorderOptions options =
        RecorderOptions.of(
                server.host(),
                server.port(),
                server.user(),
                server.password(),
                folder.resolve("trace.json"),
                database.name())
            .withFront(new FrontOptions(url, any));
    try {
      try (Recorder recorder = Recorder.start(options)) {
        proxyPort = recorder.port();
        HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        for (String route : routes.keySet()) {
          URI target =
              URI.create(
                  "http://127.0.0.1:" + recorder.frontAddress().getPort() + route.split(" ")[1]);
          client.send(
              HttpRequest.newBuilder(target)
                  .method(route.split(" ")[0], HttpRequest.BodyPublishers.noBody())
                  .build(),
              HttpResponse.BodyHandlers.discarding());
        }
      }
      afterRecording.run();
      Trace trace = TraceFiles.read(options.output());
      try (Confirmer confirmer =
          new Confirmer(trace, options.upstream(), any, options.certificate(), url)) {
        proxyPort = confirmer.address().getPort();
        return confirmer
            .confirm(
                Predictor.predict(trace, Options.defaults().withFixes(false)),
                new ConfirmOptions(all -> true, List.of(), 50, text -> {}))
            .confirmations()
            .values()
            .stream()
            .filter(confirmation -> confirmation.judgement() == wanted)
            .map(Confirmation::summary)
            .toList();
      }
    } finally {
      application.stop(0);
    }
  }

  private List<String> harms() throws Exception {
    return confirm(Judgement.HARM, () -> {});
  }

  private static int cell(Connection connection, int id) throws SQLException {
    return number(connection, "SELECT n FROM cell WHERE id = " + id);
  }

  private static Handler emptyIfFull(int read, int write) {
    return connection ->
        cell(connection, read) > 0
            && run(connection, "UPDATE cell SET n = 0 WHERE id = " + write) > 0;
  }

  private static boolean increment(Connection connection) throws SQLException {
    return run(connection, "UPDATE cell SET n = " + (cell(connection, 1) + 1) + " WHERE id = 1")
        > 0;
  }

  @Test
  void aRequestThatTheRecordingTurnedAwayIsRacedWithItsOwnLogin() throws Exception {
    routes.put("POST /ship", emptyIfFull(1, 2));
    routes.put("POST /login", connection -> run(connection, "INSERT INTO login VALUES ('bo')") > 0);
    routes.put(
        "POST /cancel",
        connection ->
            number(connection, "SELECT COUNT(*) FROM login") > 0
                && emptyIfFull(2, 1).handle(connection));

    // Either may be the one that is held, and each is a variant.
    assertThat(harms())
        .hasSize(2)
        .allMatch(summary -> summary.startsWith("POST /ship and POST /cancel: both answered 200"));
  }

  @Test
  void aRingOfThreeIsFoundAlthoughItsLastWasTurnedAway() throws Exception {
    routes.put("POST /first", emptyIfFull(2, 1));
    routes.put("POST /second", emptyIfFull(3, 2));
    routes.put("POST /third", emptyIfFull(1, 3));

    assertThat(harms()).isNotEmpty().allMatch(summary -> summary.contains("all answered 200"));
  }

  @Test
  void aReaderTakesNoBlameForAWritersLostUpdate() throws Exception {
    routes.put("GET /look", connection -> cell(connection, 2) + cell(connection, 1) > 0);
    routes.put(
        "POST /add",
        connection ->
            increment(connection) && run(connection, "UPDATE cell SET n = n + 1 WHERE id = 2") > 0);

    assertThat(harms()).singleElement().asString().contains("cell.n ends as 2 where id = 1");
  }

  @Test
  void ofTwoHarmsToAColumnEachFindingShowsThatOfItsOwnRequests() throws Exception {
    routes.put("POST /add", ConfirmerTest::increment);
    routes.put(
        "POST /rename",
        connection -> {
          int loaded = cell(connection, 1);
          run(connection, "UPDATE cell SET n = " + loaded + ", name = 'new' WHERE id = 1");
          return run(connection, "UPDATE cell SET name = 'old' WHERE id = 2") > 0;
        });

    assertThat(harms())
        .anyMatch(summary -> summary.startsWith("POST /add twice"))
        .anyMatch(summary -> summary.startsWith("POST /add and POST /rename"));
  }

  @Test
  void oneOrderThatPassesTwoChecksConfirmsBoth() throws Exception {
    routes.put(
        "POST /join",
        connection ->
            number(connection, "SELECT COUNT(*) FROM login WHERE name = 'bo'") == 0
                && number(connection, "SELECT COUNT(*) FROM address WHERE mail = 'b@c'") == 0
                && run(
                        connection,
                        "BEGIN",
                        "INSERT INTO login VALUES ('bo')",
                        "INSERT INTO address VALUES ('b@c')",
                        "COMMIT")
                    == 0);

    assertThat(harms())
        .hasSize(2)
        .anyMatch(summary -> summary.contains("login gains 2 rows"))
        .anyMatch(summary -> summary.contains("address gains 2 rows"));
  }

  @Test
  void aRaceWithARequestThatWasNotRecordedIsNotDismissed() throws Exception {
    routes.put(
        "POST /join",
        connection ->
            run(connection, "INSERT IGNORE INTO guest VALUES ('a@b')") == 1
                && increment(connection));

    assertThat(confirm(Judgement.NOT_REPEATABLE, () -> {}))
        .singleElement()
        .asString()
        .contains("Record a second");
  }

  @Test
  void anExpiredSessionIsNoAllClear() throws Exception {
    routes.put("POST /add", ConfirmerTest::increment);

    assertThat(
            confirm(
                Judgement.NOT_REPEATABLE,
                () -> routes.put("POST /add", connection -> cell(connection, 1) < 0)))
        .singleElement()
        .asString()
        .contains("it answers 409 and writes nothing, and answered 200");
  }
}
