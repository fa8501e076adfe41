package dev.augur.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Event;
import dev.augur.trace.file.TraceFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a small project's JUnit 4 tests under the packaged agent. Spring has its own suite. */
class AgentIT {
  private static final String APPLICATION =
      """
      package shop;
      import java.sql.*;
      import java.util.concurrent.*;
      public class Till {
        private final Connection connection;
        private final PreparedStatement kept;
        public Till(Connection connection) throws SQLException {
          this.connection = connection;
          kept = connection.prepareStatement("UPDATE till SET n = ?");
        }
        public void ring(Runnable listener) throws Exception {
          ExecutorService pool = Executors.newSingleThreadExecutor();
          pool.submit(() -> connection.createStatement().execute("SELECT n FROM till")).get();
          pool.shutdown();
          listener.run();
          kept.setInt(1, 2);
          kept.executeUpdate();
        }
        public Callable<Object> job(ExecutorService pool) {
          return () -> {
            connection.createStatement().execute("DO 1");
            return pool.submit(() -> connection.createStatement().execute("DO 2")).get();
          };
        }
      }
      """;
  private static final String TEST =
      """
      package shop;
      import java.sql.*;
      public class TillTest {
        Connection connection;
        Till till;
        @org.junit.Before public void open() throws Exception {
          connection = DriverManager.getConnection(
              System.getenv("URL"), System.getenv("LOGIN"), System.getenv("PASSWORD"));
          till = new Till(connection);
          till.ring(() -> {});
        }
        @org.junit.Test public void rings() throws Exception {
          for (int i = 0; i < 2; i++) till.ring(() -> org.junit.Assert.assertTrue(true));
          ResultSet sent = connection.createStatement().executeQuery(
              "SHOW SESSION STATUS LIKE 'Com_do'");
          sent.next();
          System.out.println("markers: " + sent.getInt(2));
          connection.createStatement().execute("SELECT COUNT(*) FROM till");
        }
      }
      """;

  @TempDir Path project;
  private String output;

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void eachCallFromATestIsARequestWithItsLines(String driver) throws Exception {
    String read = "SELECT n FROM till @ src/main/java/shop/Till.java:13 Till.ring";
    String write = "UPDATE till SET n = 2 @ src/main/java/shop/Till.java:9 Till.<init>";
    List<String> sent = run(driver, true, TEST);

    assertThat(output).contains("OK (1 test)").doesNotContain("augur:");
    assertThat(sent.stream().map(sql -> sql.replaceAll("request_id='\\w+", "")))
        .containsExactly(
            "DO 0 /* augur:test rings */",
            "DO 0 /* augur:application */",
            "DO 0 /* augur:fixture */",
            read,
            write,
            "DO 0 /* augur:request Till.ring */ /*-1'*/",
            read,
            write,
            "DO 0 /* augur:request Till.ring */ /*-2'*/",
            read,
            write,
            "DO 0 /* augur:fixture */",
            "SELECT COUNT(*) FROM till");
  }

  @Test
  void aTaskOutsideRequestsHasOneNameWithWhatItSubmits() throws Exception {
    String tasks =
        """
        var pool = java.util.concurrent.Executors.newFixedThreadPool(2);
        for (int i = 0; i < 2; i++) pool.submit(till.job(pool)).get();
        pool.shutdown();
        """;
    List<String> sent = run("mariadb", true, TEST.replaceFirst("for \\(int i.*", tasks));

    assertThat(sent.stream().map(sql -> sql.replaceFirst("end \\S+", "end")))
        .containsSequence(
            "DO 0 /* augur:end */", "DO 1", "DO 2", "DO 0 /* augur:end */", "DO 1", "DO 2");
    assertThat(sent.stream().filter(sql -> sql.contains("augur:end"))).doesNotHaveDuplicates();
  }

  @Test
  void aConnectionPastTheProxyIsLeftAlone() throws Exception {
    assertThat(run("mariadb", false, TEST)).isEmpty();
    assertThat(output).contains("OK (1 test)", "markers: 0");
  }

  @Test
  void anUnknownFrameworkVersionCostsOneLine() throws Exception {
    compile(
        "src/main/java/ConnectionImpl.java", "package com.mysql.cj.jdbc; class ConnectionImpl {}");
    compile(
        "src/main/java/StatementImpl.java", "package com.mysql.cj.jdbc; class StatementImpl {}");
    String loading =
        """
        till = new Till(connection);
        Class.forName("com.mysql.cj.jdbc.ConnectionImpl");
        Class.forName("com.mysql.cj.jdbc.StatementImpl");
        """;
    run("mariadb", true, TEST.replace("till = new Till(connection);", loading));

    assertThat(output).contains("OK (1 test)");
    assertThat(output.lines().filter(line -> line.contains("augur:")))
        .singleElement()
        .asString()
        .contains("does not know this version of com.mysql.cj.jdbc.ConnectionImpl");
  }

  /** The markers and the statements on the table, each with its innermost frame. */
  private List<String> run(String driver, boolean throughProxy, String test) throws Exception {
    compile("src/main/java/shop/Till.java", APPLICATION);
    compile("src/test/java/shop/TillTest.java", test);
    TestServer server = TestServer.shared();
    Path trace = project.resolve("trace.json");
    try (TestDatabase database = server.createDatabase("CREATE TABLE till (n INT)");
        Recorder recorder =
            Recorder.start(
                RecorderOptions.of(
                    server.host(),
                    server.port(),
                    server.user(),
                    server.password(),
                    trace,
                    database.name()))) {
      String url = database.jdbcUrl(driver);
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      String agent = "-javaagent:" + Path.of("target/augur-agent.jar").toAbsolutePath();
      ProcessBuilder builder =
          new ProcessBuilder(
              java,
              "-XX:TieredStopAtLevel=1",
              "-XX:+UnlockDiagnosticVMOptions",
              "-XX:+BytecodeVerificationLocal",
              agent,
              "-cp",
              classPath(),
              "org.junit.runner.JUnitCore",
              "shop.TillTest");
      builder.environment().put("AUGUR_HOST", "127.0.0.1");
      builder.environment().put("AUGUR_PORT", String.valueOf(recorder.port()));
      builder.environment().put("AUGUR_ROOT", project.toString());
      builder.environment().put("LOGIN", server.user());
      builder.environment().put("PASSWORD", server.password());
      String proxied = url.replace(server.address(), "127.0.0.1:" + recorder.port());
      builder.environment().put("URL", throughProxy ? proxied : url);
      Process process = builder.redirectErrorStream(true).start();
      output = process.inputReader().lines().collect(Collectors.joining("\n"));
      process.waitFor();
    }
    List<String> sent = new ArrayList<>();
    for (Event event : TraceFiles.read(trace).events()) {
      if (event instanceof Event.Statement statement
          && statement.sql().matches("DO .*|.* till.*")) {
        sent.add(
            statement.sql().strip()
                + statement.frames().stream()
                    .findFirst()
                    .map(frame -> " @ " + frame.path() + ":" + frame.line() + " " + frame.method())
                    .orElse(""));
      }
    }
    return sent;
  }

  private void compile(String path, String source) throws IOException {
    Path file = project.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, source);
    String folder =
        project
            .resolve(path.contains("/test/") ? "target/test-classes" : "target/classes")
            .toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    classPath(),
                    "-d",
                    folder,
                    file.toString()))
        .isZero();
  }

  private String classPath() {
    List<String> entries = new ArrayList<>();
    entries.add(project.resolve("target/test-classes").toString());
    entries.add(project.resolve("target/classes").toString());
    Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.matches(".*(junit-4|hamcrest|mariadb-java|mysql-connector)[^/]*jar"))
        .forEach(entries::add);
    return String.join(File.pathSeparator, entries);
  }
}
