package dev.augur.proxy;

import static dev.augur.proxy.FrontRig.answer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.proxy.http.FrontOptions;
import dev.augur.trace.InputException;
import dev.augur.trace.WebRequest;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The front byte by byte: split, damaged, endless and stalled input, on both of its sides. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpWireTest {
  private static final String PIPELINE =
      "POST /a HTTP/1.1\r\nHost: h\r\nContent-Length: 3\r\n\r\none"
          + "HEAD /b HTTP/1.1\r\nHost: h\r\n\r\n"
          + "PUT /c HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nt\r\n2\r\nwo\r\n0\r\n\r\n";
  private static final String GET = "GET / HTTP/1.1\r\nHost: h\r\n\r\n";

  @TempDir Path folder;

  private static void echo(FrontRig rig) {
    rig.route(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
          answer(exchange, 200, exchange.getRequestMethod().equals("HEAD") ? "" : "<" + body + ">");
        });
  }

  private static void send(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  private static String rest(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
  }

  private static String upTo(Socket socket, String end) throws IOException {
    InputStream input = socket.getInputStream();
    StringBuilder text = new StringBuilder();
    while (!text.toString().endsWith(end)) {
      int next = input.read();
      assertThat(next).as("the byte after %s", text).isNotNegative();
      text.append((char) next);
    }
    return text.toString();
  }

  private static String[] split(String text, Random random) {
    List<String> pieces = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int end = Math.min(text.length(), at + 1 + random.nextInt(12));
      pieces.add(text.substring(at, end));
      at = end;
    }
    return pieces.toArray(String[]::new);
  }

  private static String damaged(String text, Random random) {
    char[] characters = text.toCharArray();
    characters[random.nextInt(characters.length)] =
        random.nextBoolean()
            ? (char) random.nextInt(256)
            : characters[random.nextInt(characters.length)];
    return new String(
        characters,
        0,
        random.nextInt(4) == 0 ? random.nextInt(characters.length) : characters.length);
  }

  private static ServerSocket application() throws IOException {
    return new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  }

  private FrontRig before(ServerSocket application) throws IOException {
    return new FrontRig(folder, application.getLocalPort(), Duration.ofMinutes(1));
  }

  /** What the client gets when the application answers with these pieces, and closes. */
  private static String relayed(
      FrontRig rig, ServerSocket application, String request, String... pieces) throws IOException {
    try (Socket client = rig.socket()) {
      send(client, request);
      client.shutdownOutput();
      try (Socket served = application.accept()) {
        served.setTcpNoDelay(true);
        upTo(served, "\r\n\r\n");
        for (String piece : pieces) {
          send(served, piece);
        }
      }
      return rest(client);
    }
  }

  @Test
  void pipelinedRequestsMeanTheSameHoweverTheyAreSplit() throws IOException {
    try (FrontRig rig = new FrontRig(folder)) {
      echo(rig);
      Random random = new Random(1);
      for (int round = 0; round < 30; round++) {
        assertThat(rig.converse(split(PIPELINE, random)))
            .matches(
                Pattern.compile(
                    "HTTP/1.1 200[^<]*<one>HTTP/1.1 200[^<]*\r\n\r\nHTTP/1.1 200[^<]*<two>"));
      }
      assertThat(rig.trace().requests())
          .hasSize(90)
          .extracting(request -> request.route() + new String(request.body().bytes(), ISO_8859_1))
          .containsOnly("POST /aone", "HEAD /b", "PUT /ctwo");
    }
  }

  @Test
  void aDamagedRequestEndsItsConnectionAndNothingElse() throws IOException {
    try (FrontRig rig = new FrontRig(folder)) {
      echo(rig);
      Random random = new Random(2);
      int refused = 0;
      for (int round = 0; round < 150; round++) {
        String answers = rig.converse(damaged(PIPELINE, random));
        assertThat(answers).matches(Pattern.compile("(HTTP/1.1 \\d{3} .*)?", Pattern.DOTALL));
        refused += answers.contains("Augur: ") ? 1 : 0;
      }
      assertThat(refused).isPositive();
      assertThat(rig.converse(GET)).endsWith("<>");
      assertThat(rig.trace().finished()).isTrue();
    }
  }

  @Test
  void answersSurviveSplittingAndDamage() throws IOException {
    String answer =
        "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello";
    try (ServerSocket application = application();
        FrontRig rig = before(application)) {
      Random random = new Random(3);
      for (int round = 0; round < 100; round++) {
        assertThat(relayed(rig, application, GET, split(answer, random))).isEqualTo(answer);
        assertThat(relayed(rig, application, GET, damaged(answer, random))).startsWith("HTTP/1.1 ");
      }
      assertThat(rig.trace().requests()).hasSize(200);
    }
  }

  @Test
  void anAnswerIsFramedForItsClientAndACutOneStaysCut() throws IOException {
    String chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n";
    try (ServerSocket application = application();
        FrontRig rig = before(application)) {
      assertThat(relayed(rig, application, GET, "HTTP/1.0 200 OK\r\n\r\nhi"))
          .isEqualTo(chunked + "0\r\n\r\n");
      assertThat(relayed(rig, application, "GET / HTTP/1.0\r\n\r\n", chunked + "0\r\n\r\n"))
          .isEqualTo("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nhi");
      assertThat(relayed(rig, application, GET, chunked)).isEqualTo(chunked);
      assertThat(relayed(rig, application, GET))
          .startsWith("HTTP/1.1 502")
          .contains("without an answer");
    }
  }

  @Test
  void aWebSocketBecomesATunnelAndLetsOthersIn() throws IOException {
    try (ServerSocket application = application();
        FrontRig rig = before(application);
        Socket client = rig.socket()) {
      send(
          client,
          "GET /cable HTTP/1.1\r\nHost: h\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
      try (Socket served = application.accept()) {
        assertThat(upTo(served, "\r\n\r\n")).contains("Upgrade: websocket", "Connection: Upgrade");
        String accepted =
            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: x\r\nConnection: Upgrade\r\n\r\n\u0081\u0002hi";
        send(served, accepted);
        assertThat(upTo(client, "\u0002hi")).isEqualTo(accepted);
        assertThat(relayed(rig, application, GET, "HTTP/1.1 204 No Content\r\n\r\n"))
            .startsWith("HTTP/1.1 204");
        send(client, "\u0081\u0000");
        client.shutdownOutput();
        assertThat(rest(served)).isEqualTo("\u0081\u0000");
      }
      assertThat(rig.trace().requests()).extracting(WebRequest::status).containsExactly(101, 204);
    }
  }

  @Test
  void whatPassesALimitIsRefusedAndNeverReachesTheApplication() throws IOException {
    try (FrontRig rig = new FrontRig(folder);
        Socket endless = rig.socket()) {
      echo(rig);
      send(endless, "POST / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n");
      String chunk = "10000\r\n" + "x".repeat(0x10000) + "\r\n";
      while (endless.getInputStream().available() == 0) {
        send(endless, chunk);
      }
      assertThat(rest(endless)).startsWith("HTTP/1.1 413").contains("larger than the limit of");
      assertThat(
              rig.converse(
                  "POST / HTTP/1.1\r\nContent-Length: "
                      + (FrontOptions.BODY_LIMIT + 1)
                      + "\r\n\r\n"))
          .startsWith("HTTP/1.1 413");
      assertThat(rig.converse("GET / HTTP/1.1\r\nA: " + "x".repeat(70_000)))
          .startsWith("HTTP/1.1 431");
      assertThat(rig.converse("GET /" + "x".repeat(70_000))).startsWith("HTTP/1.1 414");
      assertThat(rig.converse("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")).startsWith("HTTP/1.1 505");
      assertThat(rig.converse("POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 1\r\n\r\nx"))
          .endsWith("<x>");
      assertThat(rig.trace().requests()).hasSize(1);
    }
  }

  @Test
  void aClientThatStallsIsRefusedAndHoldsNobodyUp() throws IOException {
    try (FrontRig rig = new FrontRig(folder, 0, Duration.ofSeconds(2));
        Socket head = rig.socket();
        Socket body = rig.socket();
        Socket idle = rig.socket()) {
      echo(rig);
      send(head, "GET / HT");
      send(body, "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nx");
      send(idle, GET);
      assertThat(upTo(idle, "<>")).startsWith("HTTP/1.1 200");
      assertThat(rest(head)).startsWith("HTTP/1.1 408").contains("stalled");
      assertThat(rest(body)).startsWith("HTTP/1.1 408");
      send(idle, GET);
      assertThat(upTo(idle, "<>")).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void anApplicationThatIsDownIsNamedAndItsRequestsAreNotRecorded() throws IOException {
    try (Socket unserved = new Socket()) {
      unserved.bind(FrontRig.ANY_PORT);
      try (FrontRig rig = new FrontRig(folder, unserved.getLocalPort(), Duration.ofMinutes(1))) {
        assertThat(rig.converse(GET))
            .startsWith("HTTP/1.1 502")
            .contains("cannot reach the application");
        assertThat(rig.trace().requests()).isEmpty();
      }
    }
    assertThatThrownBy(() -> new FrontOptions(URI.create("localhost:8000"), FrontRig.ANY_PORT))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("plain HTTP");
  }
}
