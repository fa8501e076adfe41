package dev.augur.replay.differential;

import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs transactions through the proxy one after another, each on a connection of its own. */
final class SerialRecording {
  private SerialRecording() {}

  /** What one connection sends. It gives false if the recording is of no use. */
  private interface Client {
    boolean run(Statement statement) throws SQLException;
  }

  /** Empty if a statement breaks a key. */
  static Optional<Trace> of(Program program, TestDatabase database, Path file)
      throws SQLException, IOException {
    List<Client> clients = new ArrayList<>();
    for (List<String> transaction : program.transactions()) {
      clients.add(
          statement -> {
            statement.execute("BEGIN");
            for (String sql : transaction) {
              statement.execute(sql);
            }
            statement.execute("COMMIT");
            return true;
          });
    }
    return record(clients, database, file);
  }

  /** Runs each unit to its end, as a tagged request. Empty if one breaks a key or gives up. */
  static Optional<Trace> of(
      List<Application.Progress> units, IsolationLevel level, TestDatabase database, Path file)
      throws SQLException, IOException {
    List<Client> clients = new ArrayList<>();
    for (Application.Progress unit : units) {
      String tag = " /*request_id='r" + clients.size() + "'*/";
      clients.add(
          statement -> {
            statement.execute("SET SESSION TRANSACTION ISOLATION LEVEL " + level.sql());
            if (unit.needsBegin()) {
              statement.execute("BEGIN" + tag);
            }
            boolean goesOn = true;
            while (goesOn && unit.pending() != null) {
              goesOn = unit.take(Sessions.respond(statement, unit.pending() + tag));
            }
            return goesOn;
          });
    }
    return record(clients, database, file);
  }

  private static Optional<Trace> record(List<Client> clients, TestDatabase database, Path file)
      throws SQLException, IOException {
    TestServer server = database.server();
    Files.deleteIfExists(file);
    try (Recorder recorder =
        Recorder.start(
            RecorderOptions.of(
                server.host(),
                server.port(),
                server.user(),
                server.password(),
                file,
                database.name()))) {
      for (Client client : clients) {
        try (Connection connection =
                server.connect("127.0.0.1:" + recorder.port(), database.name());
            Statement statement = connection.createStatement()) {
          if (!client.run(statement)) {
            return Optional.empty();
          }
        }
      }
    } catch (SQLIntegrityConstraintViolationException duplicateKey) {
      return Optional.empty();
    }
    return Optional.of(TraceFiles.read(file));
  }
}
