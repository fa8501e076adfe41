package dev.augur.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.testkit.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each statement of a file, one to a line, gives the server's answer. A line may start with marks:
 * {@code mariadb:} or {@code mysql:} for SQL that only one of them has, {@code open:} where SQL
 * leaves the answer open, and {@code fails:} where the server answers with an error.
 */
class ExampleSqlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "expressions.sql",
        "queries.sql",
        "writes.sql",
        "sessions.sql",
        "types.sql",
        "functions.sql"
      })
  void agreesWithTheServer(String file) throws IOException, SQLException {
    String own = TestServer.shared().isMariaDb() ? "mariadb: " : "mysql: ";
    try (Mirror mirror = new Mirror()) {
      lines("schema.sql").forEach(mirror::prepare);
      for (String line : lines(file)) {
        if (line.startsWith(own) || !line.matches("(mariadb|mysql): .*")) {
          compare(mirror, line.replaceFirst("^" + own, ""));
        }
      }
      assertThat(String.join("", mirror.disagreements())).isEmpty();
    }
  }

  private static void compare(Mirror mirror, String line) {

    String sql = line.replaceFirst("^(open|fails): ", "");
    Mirror.Answer settled =
        sql.matches(".*ORDER BY [^)]*") ? Mirror.Answer.ROWS_IN_ORDER : Mirror.Answer.ROWS;
    boolean accepted = mirror.compare(sql, line.startsWith("open") ? Mirror.Answer.OPEN : settled);
    if (accepted == line.startsWith("fails")) {
      mirror.disagreements().add(line + "\n  is wrongly marked\n");
    }
  }

  private static List<String> lines(String file) throws IOException {
    try (InputStream stream = ExampleSqlTest.class.getResourceAsStream(file)) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("--"))
          .toList();
    }
  }
}
