package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.augur.confirm.Confirmer;
import dev.augur.examples.WebShop;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example shop, recorded and confirmed as in the tutorial. */
class ConfirmCommandTest {
  private final TestServer server = TestServer.shared();
  private final TestDatabase database = server.createDatabase();
  private final String proxy = "127.0.0.1:" + freePort();
  private final String proxied = database.jdbcUrl("mariadb").replace(server.address(), proxy);
  private final int port = freePort();
  private HttpServer shop;
  @TempDir Path folder;

  /** The shop's tests, as a program for {@code augur run}. */
  static final class Customer {
    public static void main(String[] arguments) throws IOException, SQLException {
      for (String url : arguments) {
        new WebShop(url, false).setUp();
      }
      for (String request : List.of("/ ", "/order lamp", "/redeem welcome")) {
        String[] parts = request.split(" ", 2);
        var connection =
            (java.net.HttpURLConnection)
                URI.create(System.getenv("AUGUR_APP_URL") + parts[0]).toURL().openConnection();
        connection.setRequestProperty("Cookie", "session=0a1b2c3d4e5f6a7b8c9d");
        if (!parts[1].isEmpty()) {
          connection.setDoOutput(true);
          connection.getOutputStream().write(parts[1].getBytes(UTF_8));
        }
        connection.getInputStream().close();
      }
    }
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @BeforeEach
  void openTheShop() throws IOException, SQLException {
    Files.writeString(folder.resolve("password"), server.password());
    new WebShop(database.jdbcUrl("mariadb"), false).setUp();
    shop = new WebShop(proxied, false).serve(port, 4);
  }

  @AfterEach
  void closeTheShop() {
    shop.stop(0);
    database.close();
  }

  private void replaceShop(WebShop next) throws IOException {
    shop.stop(0);
    shop = next.serve(port, 4);
  }

  private Invocation call(String command, Object... more) {
    Stream<Object> common =
        Stream.of(
            command,
            "--upstream=" + server.address(),
            "--user=" + server.user(),
            "--password-file=" + folder.resolve("password"),
            "--listen=" + proxy,
            "--app=http://127.0.0.1:" + port);
    return augur(Stream.concat(common, Stream.of(more)).toArray());
  }

  private static List<Object> java(Class<?> main, String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<Object> command =
        new ArrayList<>(
            List.of(
                "--",
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  private Invocation recordWith(String command, String... options) {
    List<Object> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("--database=" + database.name(), "--no-agents"));
    arguments.addAll(java(Customer.class));
    return call(command, arguments.toArray());
  }

  private Path record() {
    Path trace = folder.resolve("trace.json");
    Invocation recorded = recordWith("record", "--output=" + trace);
    assertThat(recorded.status()).as(recorded.err()).isZero();
    return trace;
  }

  private static String fingerprintOfHarm(Invocation json) {
    return Stream.of(json.out().split("\n    \\{\n"))
        .filter(finding -> finding.contains("\"application\": \"harm\""))
        .map(finding -> finding.replaceFirst("(?s).*?\"fingerprint\": \"(\\w+)\".*", "$1"))
        .findFirst()
        .orElseThrow(() -> new AssertionError(json.out() + json.err()));
  }

  @Test
  void oneRunShowsTheDamageAndItsTracePassesOnceTheShopIsFixed() throws IOException {
    Path trace = folder.resolve("trace.json");
    Invocation run = recordWith("run", "--trace=" + trace, "--format=json");

    assertThat(run.status()).as(run.err()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "POST /order twice: both answered 201; purchase gains 2 rows, and every serial order adds 1.")
        .containsOnlyOnce("\"application\": \"harm\"")
        .doesNotContain("0a1b2c3d4e5f6a7b8c9d");
    assertThat(database.query("SELECT item FROM purchase ORDER BY id"))
        .containsExactly(List.of("lamp"), List.of("gift"));

    String only = "--only=" + fingerprintOfHarm(run);
    assertThat(call("confirm", trace, only).status()).isEqualTo(1);
    replaceShop(new WebShop(proxied, true));
    Invocation fixed = call("confirm", trace, only);
    assertThat(fixed.status()).as(fixed.out() + fixed.err()).isZero();
  }

  @Test
  void harmThatTheModelDidNotProposeIsARegressionTestToo() throws IOException {
    Path trace = record();
    String only = fingerprintOfHarm(call("confirm", trace, "--no-twins", "--format=json"));

    assertThat(call("confirm", trace, "--no-twins", "--only=" + only).status()).isEqualTo(1);
    replaceShop(new WebShop(proxied, true));
    assertThat(call("confirm", trace, "--no-twins", "--only=" + only).status()).isZero();
    String mistyped =
        only.substring(0, 8) + (only.charAt(8) == '0' ? '1' : '0') + only.substring(9);
    assertThat(call("confirm", trace, "--no-twins", "--only=" + mistyped).status()).isEqualTo(2);
  }

  @Test
  void confirmStartsFromASavedAnalysisAndSavesItsOwn() {
    Path predicted = folder.resolve("predicted.json");
    Path confirmed = folder.resolve("confirmed.json");
    augur("predict", record(), "-o", predicted);
    Invocation confirm = call("confirm", predicted, "-o", confirmed);
    assertThat(confirm.out()).as(confirm.err()).startsWith("1 race did harm");
    assertThat(augur("report", confirmed)).isEqualTo(new Invocation(1, confirm.out(), ""));
  }

  @Test
  void theCopyHasAnIndexThatCameAfterTheRecording() {
    Path trace = record();
    database.execute("ALTER TABLE purchase ADD UNIQUE (item)");

    assertThat(call("confirm", trace, "--format=json").out())
        .contains("duplicate key")
        .doesNotContain("gains 2 rows");
  }

  @Test
  void nothingThatWritesIsSentToAShopThatBypassesTheProxy() throws IOException {
    Path trace = record();
    database.execute("UPDATE product SET stock = 5");
    replaceShop(new WebShop(database.jdbcUrl("mariadb"), false));

    Invocation confirm = call("confirm", trace);

    assertThat(confirm.status()).isEqualTo(2);
    assertThat(confirm.err()).contains("must connect to " + proxy);
    assertThat(database.query("SELECT MIN(stock) FROM product")).containsExactly(List.of("5"));
  }

  @Test
  void confirmStartsAndEndsTheShopOrSaysThatItIsDown() {
    Path trace = record();
    shop.stop(0);
    assertThat(call("confirm", trace).err()).contains("cannot reach the application");

    List<Object> arguments = new ArrayList<>(List.of(trace));
    arguments.addAll(java(WebShop.class, proxied, Integer.toString(port)));
    Invocation confirm = call("confirm", arguments.toArray());

    assertThat(confirm.status()).as(confirm.err()).isEqualTo(1);
    assertThat(Confirmer.isUp(URI.create("http://127.0.0.1:" + port))).isFalse();
  }

  @Test
  void anApplicationOffLoopbackIsRefusedBeforeAnythingIsSent() {
    assertThatThrownBy(() -> new RacingOptions().validate(URI.create("http://0.0.0.0:" + port)))
        .hasMessageContaining("--allow-remote-app");
  }

  @Test
  void tablesThatTheRecordedRunMadeAndDroppedAreMadeAgain() {
    database.execute("DROP TABLE product, purchase, voucher");
    Path trace = folder.resolve("trace.json");
    List<Object> arguments =
        new ArrayList<>(
            List.of("--output=" + trace, "--database=" + database.name(), "--no-agents"));
    arguments.addAll(java(Customer.class, proxied));
    assertThat(call("record", arguments.toArray()).status()).isZero();
    database.execute("DROP TABLE product, purchase, voucher");

    assertThat(call("confirm", trace, "--format=json").out()).contains("purchase gains 2 rows");
  }

  @Test
  void aShopThatServesOneRequestAtATimeGetsNoAllClear() throws IOException {
    Path trace = record();
    shop.stop(0);
    shop = new WebShop(proxied, false).serve(port, 1);

    Invocation confirm = call("confirm", trace, "--format=json");

    assertThat(confirm.status()).isEqualTo(3);
    assertThat(confirm.out()).contains("serves one request at a time");
  }
}
