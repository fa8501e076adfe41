package dev.augur.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.augur.proxy.http.FrontOptions;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A web application whose routes a test writes, behind a recorder with an HTTP front. */
final class FrontRig implements AutoCloseable {
  interface Route {
    void serve(HttpExchange exchange) throws Exception;
  }

  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final HttpClient client = HttpClient.newHttpClient();
  private final TestDatabase database =
      TestServer.shared().createDatabase("CREATE TABLE t (n INT)");
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final HttpServer application = HttpServer.create(ANY_PORT, 0);
  private final Path file;
  private final Recorder recorder;

  FrontRig(Path folder) throws IOException {
    this(folder, 0, Duration.ofMinutes(1));
  }

  /** A port other than 0 is that of an application which the test serves itself. */
  FrontRig(Path folder, int port, Duration stall) throws IOException {
    application.setExecutor(workers);
    application.start();
    file = folder.resolve("trace.json");
    URI url = URI.create("http://127.0.0.1:" + (port == 0 ? applicationPort() : port));
    recorder =
        Recorder.start(
            Rig.options(database, file).withFront(new FrontOptions(url, ANY_PORT, stall)));
  }

  static void answer(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
    exchange.getResponseBody().write(body.getBytes(ISO_8859_1));
  }

  void route(String path, Route route) {
    application.createContext(
        path,
        exchange -> {
          try (exchange) {
            route.serve(exchange);
          } catch (Exception failure) {
            throw new IOException(failure);
          }
        });
  }

  int applicationPort() {
    return application.getAddress().getPort();
  }

  int port() {
    return requireNonNull(recorder.frontAddress()).getPort();
  }

  Connection connect() throws SQLException {
    return Rig.connect("mariadb", "127.0.0.1:" + recorder.port(), database);
  }

  HttpRequest.Builder request(String target) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + target));
  }

  CompletableFuture<HttpResponse<String>> get(String target) {
    return client.sendAsync(request(target).build(), HttpResponse.BodyHandlers.ofString());
  }

  Socket socket() throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port());
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(60_000);
    return socket;
  }

  /** Sends the text, closes the sending side, and returns all that comes back. */
  String converse(String... pieces) throws IOException {
    try (Socket socket = socket()) {
      for (String piece : pieces) {
        socket.getOutputStream().write(piece.getBytes(ISO_8859_1));
      }
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  Trace trace() {
    recorder.close();
    return TraceFiles.read(file);
  }

  @Override
  public void close() {
    recorder.finish();
    application.stop(0);
    workers.shutdownNow();
    database.close();
  }
}
