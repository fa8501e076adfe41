package dev.augur.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import dev.augur.trace.text.Quoting;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares responses, and puts them into words. */
final class ReplayedResponses {
  private static final int SHOWN_ROWS = 10;
  private static final int SHOWN_LENGTH = 80;

  private ReplayedResponses() {}

  /**
   * A text that is equal for two responses exactly when they are the same: rows as a multiset,
   * counts without their generated key, errors by their code. The exported test spells it too.
   *
   * @param ignoredColumns those whose values the server makes anew on each run
   * @param recordedNames what to read in place of each scratch database's name
   */
  static String key(
      Response response, List<Integer> ignoredColumns, Map<String, String> recordedNames) {
    if (response instanceof Response.Rows rows) {
      return rows.rows().stream()
          .map(
              row ->
                  IntStream.range(0, row.size())
                      .mapToObj(
                          at -> ignoredColumns.contains(at) ? "*" : key(row.get(at), recordedNames))
                      .collect(Collectors.joining(", ", "(", ")")))
          .sorted()
          .collect(Collectors.joining(" ", "rows ", ""))
          .strip();
    }
    if (response instanceof Response.Count count) {
      return "count " + count.affected();
    }
    return response instanceof Response.Failure failure ? "error " + failure.code() : "unknown";
  }

  /** Bytes and text are alike if they are the same on the wire. */
  private static String key(Cell cell, Map<String, String> recordedNames) {
    if (cell instanceof Cell.Null) {
      return "NULL";
    }
    byte[] bytes =
        cell instanceof Cell.Bytes binary
            ? binary.bytes()
            : recordedNames.getOrDefault(text(cell), text(cell)).getBytes(UTF_8);
    StringBuilder key = new StringBuilder("'");
    for (byte next : bytes) {
      if (next >= ' ' && next <= '~' && next != '\'' && next != '%') {
        key.append((char) next);
      } else {
        key.append('%').append(HexFormat.of().toHexDigits(next));
      }
    }
    return key.append('\'').toString();
  }

  private static String text(Cell cell) {
    return cell instanceof Cell.Text text ? text.text() : Quoting.literal(cell);
  }

  static String describe(Response response) {
    if (response instanceof Response.Rows rows) {
      int hidden = rows.rows().size() - SHOWN_ROWS;
      return rows.rows().isEmpty()
          ? "no rows"
          : rows.rows().stream()
                  .limit(SHOWN_ROWS)
                  .map(
                      row ->
                          row.stream()
                              .map(ReplayedResponses::describe)
                              .collect(Collectors.joining(", ", "(", ")")))
                  .collect(Collectors.joining(", "))
              + (hidden > 0 ? " and " + hidden + " more" : "");
    }
    if (response instanceof Response.Count count) {
      return "a count of " + count.affected();
    }
    return response instanceof Response.Failure failure
        ? "error " + failure.code() + " (" + failure.message() + ")"
        : "an unknown response";
  }

  private static String describe(Cell cell) {
    String text = text(cell);
    String whole = text.matches("-?\\d+(\\.\\d+)?") ? text : Quoting.literal(cell);
    return whole.length() > SHOWN_LENGTH ? whole.substring(0, SHOWN_LENGTH) + "..." : whole;
  }
}
