package dev.augur.replay;

import static dev.augur.replay.Sketch.accounts;
import static dev.augur.replay.Sketch.count;
import static dev.augur.replay.Sketch.row;
import static dev.augur.replay.Sketch.rows;
import static dev.augur.replay.Sketch.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Cell;
import dev.augur.trace.text.Printable;
import dev.augur.trace.text.Quoting;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  private static final String AWKWARD =
      "\"); */ \\u000a ${steps} $1 '; -- \n\\! echo\r\t\033[2J \u202e é😀 %41";

  @TempDir Path folder;

  private static Finding finding(Sketch sketch) {
    String fingerprint = UUID.randomUUID().toString().substring(0, 8);
    return new Finding(
        Anomaly.LOST_UPDATE,
        Rank.values()[0],
        AWKWARD,
        AWKWARD,
        new Damage(AWKWARD, List.of()),
        new CodeSite(fingerprint, List.of(), List.of(), List.of(), List.of(), List.of(), List.of()),
        1,
        true,
        List.of(),
        sketch.witness(),
        List.of(),
        Advice.NONE,
        null,
        List.of());
  }

  private static Sketch race() {
    Cell bytes = new Cell.Bytes(new byte[] {0, -1});
    return accounts("shop")
        .table(
            "note",
            "body MEDIUMTEXT, raw BLOB",
            "body raw",
            row(AWKWARD, bytes),
            row("é".repeat(70_000), bytes))
        .step(
            'A',
            "SELECT * FROM shop.note WHERE body = " + Quoting.string(AWKWARD),
            rows(row(AWKWARD, bytes)))
        .step('A', "SELECT GET_LOCK('once', 5)", value(1))
        .lostUpdate("account");
  }

  @Test
  void theScriptGivesTheResponsesThatItAnnounces() throws SQLException {
    String script = SqlScript.of(finding(race()));
    assertThat(script.replace("\n", "").codePoints().allMatch(Printable::isShown)).isTrue();
    Map<String, ServerLink> terminals = new HashMap<>();
    ServerLink terminal = null;
    String response = "";
    int expectations = 0;
    try {
      for (String line : script.lines().filter(text -> !text.isEmpty()).toList()) {
        if (line.startsWith("-- ===== Terminal")) {
          if (!terminals.containsKey(line)) {
            terminals.put(line, ServerLink.open(TestServer.shared()::open, true));
          }
          terminal = terminals.get(line);
        } else if (line.startsWith("--   expect ")) {
          assertThat(line).startsWith("--   expect " + Printable.of(response));
          expectations++;
        } else if (!line.startsWith("--")) {
          response = ReplayedResponses.describe(terminal.respond(line, 0));
          assertThat(response).as(line).doesNotStartWith("error");
        }
      }
    } finally {
      for (ServerLink link : terminals.values()) {
        link.close();
      }
    }
    assertThat(terminals).hasSize(3);
    assertThat(expectations).isEqualTo(6);
    assertThat(script).containsPattern("DROP DATABASE augur_replay_\\w+;\n$");
  }

  @Test
  void theTestCompilesAndPasses() throws Exception {
    assertThat(failuresOfExportedTest(race())).isEmpty();
  }

  @Test
  void theTestComparesRowsAndFiresTriggers() throws Exception {
    assertThat(failuresOfExportedTest(StoredProgramsTest.crossed("1", "2"))).isEmpty();
    assertThat(failuresOfExportedTest(StoredProgramsTest.audited().lostUpdate("account")))
        .isEmpty();
    assertThat(SqlScript.of(finding(StoredProgramsTest.audited().lostUpdate("account"))))
        .containsPattern("(?s)DELIMITER ;;\n.*CREATE TRIGGER .*END IF;;\n.*DELIMITER ;\n");
  }

  @Test
  void theTestFailsForAWitnessThatIsWrong() throws Exception {
    assertThat(
            failuresOfExportedTest(
                accounts("shop").step('A', "UPDATE account SET balance = 0", count(2))))
        .containsExactly("serialOrders");
    assertThat(
            failuresOfExportedTest(
                accounts("shop").step('A', "UPDATE account SET balance = 0", count(3))))
        .containsExactly("interleaving");
  }

  @Test
  void neitherExportsWhatReplayWouldRefuse() {
    Finding finding = finding(accounts("shop").lostUpdate("other.account"));
    assertThatThrownBy(() -> SqlScript.of(finding)).isInstanceOf(RefusedSql.class);
    assertThatThrownBy(() -> JUnitSource.of(finding)).isInstanceOf(RefusedSql.class);
  }

  private List<String> failuresOfExportedTest(Sketch sketch) throws Exception {
    Finding finding = finding(sketch);
    String name = JUnitSource.className(finding);
    Path source = Files.writeString(folder.resolve(name + ".java"), JUnitSource.of(finding));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-encoding", "US-ASCII", source.toString()))
        .isZero();
    TestServer server = TestServer.shared();
    Map<String, String> settings =
        Map.of(
            "AUGUR_JDBC_URL",
                "jdbc:mariadb://" + server.address() + "/?allowPublicKeyRetrieval=true",
            "AUGUR_USER", server.user(),
            "MYSQL_PWD", server.password());
    settings.forEach(System::setProperty);
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      return failures(loader.loadClass(name));
    } finally {
      settings.keySet().forEach(System::clearProperty);
    }
  }

  private static List<String> failures(Class<?> exported) throws ReflectiveOperationException {
    Constructor<?> constructor = exported.getDeclaredConstructor();
    constructor.setAccessible(true);
    List<String> failures = new ArrayList<>();
    for (String test : List.of("interleaving", "serialOrders")) {
      Method method = exported.getDeclaredMethod(test);
      assertThat(method.isAnnotationPresent(Test.class)).isTrue();
      method.setAccessible(true);
      try {
        method.invoke(constructor.newInstance());
      } catch (InvocationTargetException failure) {
        assertThat(failure).hasCauseInstanceOf(AssertionError.class);
        failures.add(test);
      }
    }
    return failures;
  }
}
