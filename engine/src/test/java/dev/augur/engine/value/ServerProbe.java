package dev.augur.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.schema.Catalog;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Server;
import dev.augur.trace.text.Quoting;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Asks the real server what expressions give, and collects where the model answers otherwise. */
public final class ServerProbe implements AutoCloseable {
  /** Multiplies the number of random cases, for a long run. */
  public static final int ROUNDS = Integer.getInteger("augur.rounds", 1);

  public static final long SEED = Long.getLong("augur.seed", 1);

  private static final int BATCH = 25;
  private static final int SHOWN_PER_KIND = 4;

  private final TestDatabase database = TestServer.shared().createDatabase();
  private final Connection connection = database.connect();
  private final Map<String, List<String>> disagreements = new TreeMap<>();
  private final Server server;
  private int compared;
  private int declined;

  /** An expression, the kind under which a disagreement is listed, and the model's answer. */
  public record Case(String kind, String sql, Supplier<String> model) {}

  public ServerProbe() throws SQLException {
    Map<String, String> collations =
        pairs(
            "SELECT character_set_name, default_collate_name FROM information_schema.character_sets");
    execute("SET NAMES utf8mb4, SESSION time_zone = '+02:00', SESSION sql_mode = DEFAULT");
    server =
        new Server(rows("SELECT VERSION()").get(0).get(0), pairs("SHOW VARIABLES"), collations, 0);
  }

  public Server server() {
    return server;
  }

  public Dialect dialect() {
    return Dialect.of(server);
  }

  public String database() {
    return database.name();
  }

  /** A catalog of the probe's database as it was created. */
  public Catalog emptyCatalog() throws SQLException {
    return new Catalog(dialect())
        .withDatabase(
            database(), Collation.named(rows("SELECT @@collation_database").get(0).get(0)));
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  public List<List<String>> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSet result = statement.executeQuery(sql);
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private Map<String, String> pairs(String sql) throws SQLException {
    Map<String, String> pairs = new TreeMap<>();
    rows(sql).forEach(row -> pairs.put(row.get(0), String.valueOf(row.get(1))));
    return pairs;
  }

  /** SQL for the bytes of an expression's text, which no driver reformats. */
  public static String spelled(String expression) {
    return "IFNULL(HEX(CONCAT(" + expression + ")), 'NULL')";
  }

  /** What {@link #spelled(String)} gives for the value. */
  public static String spelled(SqlType type, Value value) {
    Value string = type.asString(value);
    byte[] bytes =
        string instanceof Value.Text
            ? type.collation().characterSet().encode(string.text())
            : string.toBytes();
    return value.isNull() ? "NULL" : HexFormat.of().withUpperCase().formatHex(bytes);
  }

  /** Compares the cases, whose expressions may use the columns of a table with one row. */
  public void compare(List<Case> cases, String table) {
    for (int start = 0; start < cases.size(); start += BATCH) {
      compareBatch(cases.subList(start, Math.min(cases.size(), start + BATCH)), table);
    }
  }

  private void compareBatch(List<Case> batch, String table) {
    try {
      List<String> answers =
          rows("SELECT "
                  + batch.stream().map(each -> spelled(each.sql())).collect(Collectors.joining(","))
                  + " FROM "
                  + table)
              .get(0);
      for (int index = 0; index < batch.size(); index++) {
        judge(batch.get(index), answers.get(index));
      }
    } catch (SQLException failure) {
      if (batch.size() == 1) {
        judge(batch.get(0), "error " + failure.getErrorCode());
      } else {
        compareBatch(batch.subList(0, batch.size() / 2), table);
        compareBatch(batch.subList(batch.size() / 2, batch.size()), table);
      }
    }
  }

  /** Notes whether the model gives the server's answer. It may decline, but never differ. */
  public void judge(Case given, String expected) {
    String actual;
    try {
      actual = given.model().get();
    } catch (SqlError error) {
      actual = "error " + error.code();
    } catch (NotModelled unknown) {
      declined++;
      return;
    }
    compared++;
    if (!actual.equals(expected) && !isSameNumber(actual, expected)) {
      disagreements
          .computeIfAbsent(given.kind(), kind -> new ArrayList<>())
          .add(
              given.sql()
                  + " is "
                  + Quoting.string(decoded(expected))
                  + " not "
                  + Quoting.string(decoded(actual)));
    }
  }

  /**
   * The sign of zero is not modelled, nor the zeros and exponent that MySQL's spelling may have.
   */
  private boolean isSameNumber(String actual, String expected) {
    String own = decoded(actual);
    String sent = decoded(expected);
    SqlType type = own.contains("e") ? SqlType.DOUBLE : SqlType.DECIMAL;
    return (!server.isMariaDb() || sent.equals("-" + own))
        && Numbers.isNumber(own)
        && Numbers.isNumber(sent)
        && type.compare(Value.number(own.strip()), Value.number(sent.strip())) == 0;
  }

  private static String decoded(String answer) {
    return answer.matches("(\\p{XDigit}{2})*+")
        ? new String(HexFormat.of().parseHex(answer), StandardCharsets.UTF_8)
        : "<" + answer + ">";
  }

  /** Fails on any disagreement, or if the model declined more than a tenth of the cases. */
  public void assertAgreement() {
    String counts =
        compared
            + " compared, "
            + declined
            + " not modelled, seed "
            + SEED
            + ", "
            + server.version();
    StringBuilder report = new StringBuilder();
    disagreements.forEach(
        (kind, lines) ->
            lines.stream()
                .distinct()
                .limit(SHOWN_PER_KIND)
                .forEach(line -> report.append("\n[" + lines.size() + "] " + line)));
    System.out.println(counts);
    assertThat(disagreements).withFailMessage(() -> counts + report).isEmpty();
    assertThat(declined).as(counts).isLessThan(compared / 10);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    database.close();
  }
}
