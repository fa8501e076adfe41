package dev.augur.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Signals and exit statuses need a process of their own. */
@Timeout(180)
class RecordCommandTest {
  private final TestServer server = TestServer.shared();
  private final TestDatabase database = server.createDatabase("CREATE TABLE t (n INT)");
  private final List<Process> started = new ArrayList<>();
  @TempDir Path folder;

  @AfterEach
  void cleanUp() {
    started.forEach(Process::destroyForcibly);
    database.close();
  }

  private Process record(String output, String... more) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                // The transport of other systems than Linux, which no other test uses.
                "-Dio.netty.transport.noNative=true",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "record",
                "--upstream",
                server.address(),
                "--user",
                server.user(),
                "--database",
                database.name(),
                "--output",
                folder.resolve(output).toString()));
    command.addAll(List.of(more));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("MYSQL_PWD", server.password());
    started.add(builder.start());
    return started.get(started.size() - 1);
  }

  private void insertThrough(Process recorder) throws IOException, SQLException {
    BufferedReader messages = recorder.errorReader(UTF_8);
    String line =
        messages
            .lines()
            .filter(message -> message.startsWith("Recording on "))
            .findFirst()
            .orElseThrow();
    try (Connection connection =
            server.connect(line.replaceAll("Recording on (\\S+)\\. .*", "$1"), database.name());
        Statement statement = connection.createStatement()) {
      statement.execute("INSERT INTO t VALUES (1)");
    }
  }

  private static long inserts(Trace trace) {
    return trace.events().stream()
        .filter(
            event ->
                event instanceof Event.Statement statement && statement.sql().startsWith("INSERT"))
        .count();
  }

  @Test
  void aStoppedAndAKilledRecorderBothLeaveTracesThatMerge() throws Exception {
    Process stopped = record("stopped.json", "--listen", "127.0.0.1:0");
    insertThrough(stopped);
    Process killed = record("killed.json.gz", "--listen", "127.0.0.1:0");
    insertThrough(killed);
    stopped.toHandle().destroy();
    assertThat(stopped.waitFor()).isZero();
    assertThat(TraceFiles.read(folder.resolve("stopped.json")).finished()).isTrue();
    while (inserts(TraceFiles.read(folder.resolve("killed.json.gz"))) == 0) {
      Thread.sleep(50);
    }
    killed.destroyForcibly().waitFor();

    PrintWriter ignored = new PrintWriter(new StringWriter());
    Path merged = folder.resolve("merged.json");
    assertThat(
            Main.run(
                ignored,
                ignored,
                "merge",
                folder + "/killed.json.gz",
                folder + "/stopped.json",
                "-o",
                merged.toString()))
        .isZero();
    Trace trace = TraceFiles.read(merged);
    assertThat(inserts(trace)).isEqualTo(2);
    assertThat(trace.finished()).isFalse();
    assertThat(trace.databases().get(0).tables().get(0).rows()).isEmpty();
  }

  @Test
  void aCommandIsToldTheAddressAndItsStatusIsPassedOn() throws Exception {
    Process recorder =
        record(
            "trace.json",
            "--database",
            "mispelt",
            "--",
            "sh",
            "-c",
            "echo $AUGUR_HOST:$AUGUR_PORT; exit 7");
    String address = recorder.inputReader(UTF_8).readLine();
    assertThat(recorder.waitFor()).isEqualTo(7);
    assertThat(new String(recorder.getErrorStream().readAllBytes(), UTF_8))
        .contains(
            "Recording on " + address + ".",
            "holds the database's data",
            "'mispelt'; is the name misspelled?",
            "nothing logged in");
    assertThat(TraceFiles.read(folder.resolve("trace.json")).finished()).isTrue();
  }
}
