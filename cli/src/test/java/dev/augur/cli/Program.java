package dev.augur.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A JDBC program whose SQL is data, so that a test can edit it as a report advises. */
record Program(List<String> migrations, List<List<String>> requests) {
  private static final String THE_REQUEST = "; ...; ";

  /** Each request is a script, with a semicolon between its statements. */
  static Program of(String migrations, String... requests) {
    return new Program(split(migrations), Stream.of(requests).map(Program::split).toList());
  }

  private static List<String> split(String script) {
    return List.of(script.strip().split(";\\s*"));
  }

  /** One request after another, each tagged and on a connection of its own. */
  void run(String url) throws SQLException {
    for (int number = 0; number < requests.size(); number++) {
      try (Connection connection = DriverManager.getConnection(url);
          Statement statement = connection.createStatement()) {
        for (String sql : requests.get(number)) {
          statement.execute(sql + " /*request_id='" + number + "'*/");
        }
      }
    }
  }

  /** Makes an edit. With nothing {@code before}, the SQL is new. */
  Program with(String before, String after) {
    return before == null ? adding(after) : replacing(before, after);
  }

  /** Of several statements, the first is replaced and the others go. */
  private Program replacing(String before, String after) {
    List<String> old = split(before);
    assertThat(requests).as(before).anyMatch(request -> request.containsAll(old));
    return editing(
        request ->
            request.stream()
                .flatMap(
                    sql ->
                        sql.equals(old.get(0))
                            ? split(after).stream()
                            : Stream.of(sql).filter(other -> !old.contains(other)))
                .toList());
  }

  /** New SQL is a migration, goes around each request, or goes before each transaction. */
  private Program adding(String added) {
    if (added.startsWith("ALTER ")) {
      return new Program(Stream.concat(migrations.stream(), Stream.of(added)).toList(), requests);
    }
    if (added.contains(THE_REQUEST)) {
      return editing(request -> surround(request, added));
    }
    return editing(
        request ->
            request.stream()
                .flatMap(sql -> sql.equals("BEGIN") ? Stream.of(added, sql) : Stream.of(sql))
                .toList());
  }

  private static List<String> surround(List<String> request, String frame) {
    List<String> body = new ArrayList<>(request);
    if (frame.endsWith("COMMIT")) {
      body.removeAll(List.of("BEGIN", "COMMIT"));
    }
    return split(frame.replace(THE_REQUEST, "; " + String.join("; ", body) + "; "));
  }

  private Program editing(UnaryOperator<List<String>> edit) {
    return new Program(migrations, requests.stream().map(edit).toList());
  }
}
