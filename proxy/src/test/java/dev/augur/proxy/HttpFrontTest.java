package dev.augur.proxy;

import static dev.augur.proxy.FrontRig.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Ordinary clients and applications behind the front. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpFrontTest {
  @TempDir Path folder;

  private static int owner(Trace trace, String sql) {
    List<Event.Statement> statements = Rig.statements(trace, sql);
    assertThat(statements).hasSize(1);
    return statements.get(0).request();
  }

  @Test
  void parallelRequestsTakeTurnsAndOwnTheirStatements() throws Exception {
    try (FrontRig rig = new FrontRig(folder);
        Connection pooled = rig.connect()) {
      AtomicInteger inside = new AtomicInteger();
      rig.route(
          "/orders/",
          exchange -> {
            int others = inside.getAndIncrement();
            Rig.execute(
                pooled,
                "INSERT INTO t VALUES (" + exchange.getRequestURI().getPath().substring(8) + ")");
            inside.decrementAndGet();
            answer(exchange, others == 0 ? 201 : 500, "");
          });
      Rig.execute(pooled, "DELETE FROM t");
      IntStream.range(0, 12)
          .mapToObj(n -> rig.get("/orders/" + n))
          .toList()
          .forEach(CompletableFuture::join);
      Trace trace = rig.trace();
      assertThat(trace.requests()).hasSize(12);
      for (WebRequest request : trace.requests()) {
        assertThat(request.route()).isEqualTo("GET /orders/{id}");
        assertThat(request.status()).isEqualTo(201);
        assertThat(owner(trace, "(" + request.target().substring(8) + ")")).isEqualTo(request.id());
      }
      assertThat(owner(trace, "DELETE")).isEqualTo(WebRequest.NONE);
    }
  }

  @Test
  void aChunkedUploadAndACompressedAnswerPassUnchanged() throws Exception {
    byte[] upload = new byte[3 << 20];
    new Random(1).nextBytes(upload);
    try (FrontRig rig = new FrontRig(folder)) {
      rig.route(
          "/",
          exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            exchange.getResponseHeaders().put("Set-Cookie", List.of("a=1", "b=2"));
            exchange
                .getResponseHeaders()
                .add("Seen-Host", exchange.getRequestHeaders().getFirst("Host"));
            exchange.sendResponseHeaders(200, 0);
            try (GZIPOutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
              out.write(body);
            }
          });
      HttpResponse<byte[]> response =
          rig.client.send(
              rig.request("/files?token=x")
                  .header("Cookie", "s=1")
                  .expectContinue(true)
                  .POST(
                      HttpRequest.BodyPublishers.ofInputStream(
                          () -> new ByteArrayInputStream(upload)))
                  .build(),
              HttpResponse.BodyHandlers.ofByteArray());
      assertThat(new GZIPInputStream(new ByteArrayInputStream(response.body())).readAllBytes())
          .isEqualTo(upload);
      assertThat(response.headers().allValues("Set-Cookie")).containsExactly("a=1", "b=2");
      assertThat(response.headers().allValues("Seen-Host"))
          .containsExactly("127.0.0.1:" + rig.port());
      WebRequest recorded = rig.trace().requests().get(0);
      assertThat(recorded.body().bytes()).isEqualTo(upload);
      assertThat(recorded.target()).isEqualTo("/files?token=x");
      assertThat(recorded.headers())
          .contains(new WebRequest.Header("Cookie", "s=1"))
          .extracting(WebRequest.Header::name)
          .containsOnly("Host", "Cookie", "User-Agent");
    }
  }

  @Test
  void aRedirectToTheApplicationItselfStaysAtTheFront() throws Exception {
    try (FrontRig rig = new FrontRig(folder)) {
      String own = "http://127.0.0.1:" + rig.applicationPort();
      rig.route(
          "/",
          exchange -> {
            exchange
                .getResponseHeaders()
                .add("Location", own + exchange.getRequestURI().getQuery());
            answer(exchange, 302, "");
          });
      assertThat(rig.get("/?/next").join().headers().firstValue("Location"))
          .hasValue("http://127.0.0.1:" + rig.port() + "/next");
      assertThat(rig.get("/?0/other").join().headers().firstValue("Location"))
          .hasValue(own + "0/other");
    }
  }

  @Test
  void anApplicationThatCallsItselfGoesOnAndEachCallOwnsItsStatements() throws Exception {
    try (FrontRig rig = new FrontRig(folder);
        Connection pooled = rig.connect()) {
      rig.route(
          "/outer",
          exchange -> {
            Rig.execute(pooled, "INSERT INTO t VALUES (1)");
            String inner = rig.get("/inner").join().body();
            Rig.execute(pooled, "INSERT INTO t VALUES (3)");
            answer(exchange, 200, inner);
          });
      rig.route(
          "/inner",
          exchange -> {
            Rig.execute(pooled, "INSERT INTO t VALUES (2)");
            answer(exchange, 200, "done");
          });
      assertThat(rig.get("/outer").join().body()).isEqualTo("done");
      Trace trace = rig.trace();
      assertThat(Rig.statements(trace, "INSERT"))
          .extracting(Event.Statement::request)
          .containsExactly(1, 2, 1);
      assertThat(trace.requests()).extracting(WebRequest::overlapped).containsExactly(true, false);
    }
  }

  @Test
  void anEventStreamFlowsAndNeitherItNorALongPollKeepsOthersOut() throws Exception {
    CountDownLatch posted = new CountDownLatch(1);
    CountDownLatch polling = new CountDownLatch(1);
    try (FrontRig rig = new FrontRig(folder)) {
      rig.route(
          "/events",
          exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("data: 1\n".getBytes(ISO_8859_1));
            exchange.getResponseBody().flush();
            new CountDownLatch(1).await();
          });
      rig.route(
          "/poll",
          exchange -> {
            polling.countDown();
            posted.await();
            answer(exchange, 200, "news");
          });
      rig.route(
          "/post",
          exchange -> {
            posted.countDown();
            answer(exchange, 204, "");
          });
      InputStream events =
          rig.client
              .send(rig.request("/events").build(), HttpResponse.BodyHandlers.ofInputStream())
              .body();
      assertThat(new BufferedReader(new InputStreamReader(events, ISO_8859_1)).readLine())
          .isEqualTo("data: 1");
      CompletableFuture<HttpResponse<String>> poll = rig.get("/poll");
      polling.await();
      assertThat(rig.get("/post").join().statusCode()).isEqualTo(204);
      assertThat(poll.join().body()).isEqualTo("news");
      assertThat(rig.trace().requests())
          .extracting(WebRequest::route, WebRequest::streamed)
          .containsExactly(
              tuple("GET /events", true), tuple("GET /poll", false), tuple("GET /post", false));
    }
  }

  @Test
  void aRequestThatIsOpenAtTheEndKeepsItsStatements() throws Exception {
    CountDownLatch written = new CountDownLatch(1);
    try (FrontRig rig = new FrontRig(folder);
        Connection pooled = rig.connect()) {
      rig.route(
          "/",
          exchange -> {
            Rig.execute(pooled, "INSERT INTO t VALUES (1)");
            written.countDown();
            new CountDownLatch(1).await();
          });
      CompletableFuture<HttpResponse<String>> open = rig.get("/");
      written.await();
      Trace trace = rig.trace();
      assertThat(trace.requests())
          .extracting(WebRequest::status)
          .containsExactly(WebRequest.UNANSWERED);
      assertThat(owner(trace, "INSERT")).isEqualTo(1);
      assertThat(open.handle((response, failure) -> failure).join()).isNotNull();
    }
  }

  @Test
  void aWorkersStatementsAreTakenBackFromTheRequestsThatTheyInterrupted() throws Exception {
    try (FrontRig rig = new FrontRig(folder);
        Connection web = rig.connect();
        Connection worker = rig.connect()) {
      String poll = "SELECT MIN(n) FROM t";
      rig.route(
          "/buy",
          exchange -> {
            Rig.execute(web, "INSERT INTO t VALUES (1)");
            Rig.execute(worker, poll, "DELETE FROM t");
            answer(exchange, 200, "");
          });
      Rig.execute(worker, poll);
      rig.get("/buy").join();
      // The first request has closed once the next has been let in. This one finds no route.
      rig.get("/other").join();
      Rig.execute(worker, poll);
      Trace trace = rig.trace();
      assertThat(owner(trace, "INSERT")).isEqualTo(1);
      assertThat(owner(trace, "DELETE")).isEqualTo(WebRequest.NONE);
    }
  }
}
