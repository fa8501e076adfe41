package dev.augur.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A project in a temporary folder, whose commands are recorded under this checkout's agents. */
final class AgentRig {
  record Run(Path trace, String output) {}

  private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  static final Path SUITES = CHECKOUT.resolve("examples/suites");
  private static final int RAILS_WORKERS = 2;

  private final TestServer server = TestServer.shared();
  private final Path folder;
  private final Path agents;
  private int runs;

  AgentRig(Path folder) throws IOException {
    this.folder = folder;
    // Laid out as in the archive, in a place whose name needs quoting.
    agents = Files.createDirectory(folder.resolve("the agents"));
    for (String language : List.of("node", "php", "python", "ruby")) {
      copy(CHECKOUT.resolve("agents").resolve(language), agents.resolve(language));
    }
    Path java = CHECKOUT.resolve("agents/java/target/augur-agent.jar");
    if (Files.exists(java)) {
      Files.copy(java, agents.resolve(java.getFileName()));
    }
    Files.createDirectory(project());
  }

  Path project() {
    return folder.resolve("project");
  }

  void copySuite(String name) throws IOException {
    copy(SUITES.resolve(name), project());
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path relative = from.relativize(file);
        if (!relative.startsWith("node_modules") && !relative.startsWith("target")) {
          Files.createDirectories(to.resolve(relative).getParent());
          Files.copy(file, to.resolve(relative), StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
  }

  void write(String path, String text) throws IOException {
    Files.createDirectories(project().resolve(path).getParent());
    Files.writeString(project().resolve(path), text);
  }

  /** Runs a shell command, which must succeed, on a new database. */
  Run record(String command, String... schema)
      throws IOException, InterruptedException, SQLException {
    Path trace = folder.resolve("trace" + ++runs + ".json");
    Path log = folder.resolve("output" + runs);
    Path modules =
        Files.createSymbolicLink(
            project().resolve("node_modules"), SUITES.resolve("node/node_modules"));
    try (TestDatabase database = server.createDatabase(schema)) {
      RecorderOptions options =
          RecorderOptions.of(
              server.host(),
              server.port(),
              server.user(),
              server.password(),
              trace,
              database.name(),
              "test_" + database.name(),
              database.name() + "-*");
      try (Recorder recorder = Recorder.start(options)) {
        ProcessBuilder builder =
            ChildCommand.builder(List.of("sh", "-c", command), recorder.address(), null, false);
        builder.environment().putAll(environment(database));
        AgentEnvironment.load(agents, builder.environment());
        int status =
            builder
                .directory(project().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
      } finally {
        Files.delete(modules);
        dropWorkerDatabases(database);
      }
    }
    return new Run(trace, Files.readString(log));
  }

  private Map<String, String> environment(TestDatabase database) {
    return Map.of(
        "AUGUR_ROOT", project().toString(),
        "DB_NAME", database.name(),
        "DB_USER", server.user(),
        "DB_DRIVER", server.isMariaDb() ? "mariadb" : "mysql",
        "MYSQL_PWD", server.password(),
        "DIRECT_HOST", server.host(),
        "DIRECT_PORT", Integer.toString(server.port()),
        "PARALLEL_WORKERS", Integer.toString(RAILS_WORKERS),
        "PYTHON", System.getenv().getOrDefault("PYTHON", "/usr/bin/python3"),
        "WORDPRESS", CHECKOUT.resolve("agents/target/wordpress").toString());
  }

  private void dropWorkerDatabases(TestDatabase database) throws SQLException {
    try (Connection connection = server.connect(server.address(), database.name());
        Statement statement = connection.createStatement()) {
      for (int worker = 0; worker < RAILS_WORKERS; worker++) {
        statement.execute("DROP DATABASE IF EXISTS `" + database.name() + "-" + worker + "`");
      }
    }
  }
}
