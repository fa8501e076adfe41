package dev.augur.cli.report;

import dev.augur.cli.text.Words;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import dev.augur.trace.text.Printable;
import dev.augur.trace.text.Quoting;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A response in a few words. Beside another response, the words show what differs. */
final class ShortResponse {
  private static final int MOST_COLUMNS = 3;
  private static final int MOST_ROWS = 2;
  private static final int LONGEST_VALUE = 40;
  private static final int LONGEST_UNCHANGED = 24;
  private static final int LEAD_IN = 12;
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");

  private ShortResponse() {}

  static String of(Response response, @Nullable Response other, Set<String> focus) {
    if (response instanceof Response.Rows rows) {
      return rows(rows, other instanceof Response.Rows those ? those.rows() : null, focus);
    }
    if (response instanceof Response.Count count) {
      return count.affected() < 0 ? "done" : Words.count(count.affected(), "row") + " affected";
    }
    if (response instanceof Response.Failure failure) {
      return "error " + failure.code() + ": " + Words.shortened(failure.message(), 120);
    }
    return response instanceof Response.Several several
        ? Words.count(several.parts().size(), "result")
        : "no answer";
  }

  private static String rows(
      Response.Rows result, @Nullable List<List<Cell>> other, Set<String> focus) {
    List<List<Cell>> all = result.rows();
    if (all.isEmpty()) {
      return "no rows";
    }
    List<List<Cell>> telling = other == null ? all : without(all, other);
    if (telling.isEmpty() || (other == null && all.size() > MOST_ROWS)) {
      return Words.count(all.size(), "row");
    }
    List<List<Cell>> counterparts = other == null ? List.of() : without(other, all);
    List<String> described = new ArrayList<>();
    for (int index = 0; index < Math.min(telling.size(), MOST_ROWS); index++) {
      List<Cell> counterpart = index < counterparts.size() ? counterparts.get(index) : null;
      described.add(row(result.columns(), telling.get(index), counterpart, focus));
    }
    if (all.size() == 1) {
      return described.get(0);
    }
    return Words.count(all.size(), "row")
        + (described.size() < all.size() ? ", among them (" : ": (")
        + String.join("), (", described)
        + ")";
  }

  /** The difference of two multisets, in the first one's order. */
  private static List<List<Cell>> without(List<List<Cell>> rows, List<List<Cell>> others) {
    Map<List<Cell>, Integer> left = new HashMap<>();
    others.forEach(row -> left.merge(row, 1, Integer::sum));
    return rows.stream().filter(row -> left.merge(row, -1, Integer::sum) < 0).toList();
  }

  private static String row(
      List<String> names, List<Cell> row, @Nullable List<Cell> other, Set<String> focus) {
    List<Cell> counterpart = other != null && other.size() == row.size() ? other : row;
    IntPredicate isNarrow = column -> row.size() <= MOST_COLUMNS;
    IntPredicate differs = column -> !row.get(column).equals(counterpart.get(column));
    IntPredicate matters = column -> focus.contains(names.get(column).toLowerCase(Locale.ROOT));
    List<Integer> columns =
        firstChoice(
            row.size(),
            List.of(differs.and(matters), differs, isNarrow, matters, column -> column == 0));
    return columns.stream()
            .map(
                column ->
                    Words.shortened(names.get(column), LONGEST_VALUE)
                        + " = "
                        + value(row.get(column), counterpart.get(column)))
            .collect(Collectors.joining(", "))
        + (columns.size() < row.size() ? ", …" : "");
  }

  private static List<Integer> firstChoice(int width, List<IntPredicate> choices) {
    return choices.stream()
        .map(
            choice -> IntStream.range(0, width).filter(choice).limit(MOST_COLUMNS).boxed().toList())
        .filter(columns -> !columns.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Of a long value, the part where it first differs from the other. */
  static String value(Cell cell, Cell other) {
    String text = text(cell);
    int start = 0;
    if (text.length() > LONGEST_VALUE && !cell.equals(other)) {
      String that = text(other);
      while (start < Math.min(text.length(), that.length())
          && text.charAt(start) == that.charAt(start)) {
        start++;
      }
      start = Math.max(0, start - LEAD_IN);
    }
    int end =
        Math.min(text.length(), start + (cell.equals(other) ? LONGEST_UNCHANGED : LONGEST_VALUE));
    return (start > 0 ? "…" : "") + text.substring(start, end) + (end < text.length() ? "…" : "");
  }

  static String text(Cell cell) {
    if (cell instanceof Cell.Bytes bytes) {
      String decoded = new String(bytes.bytes(), StandardCharsets.UTF_8);
      if (decoded.codePoints().allMatch(next -> next != 0xFFFD && Printable.isShown(next))) {
        return "'" + decoded + "'";
      }
    }
    if (cell instanceof Cell.Text text) {
      return NUMBER.matcher(text.text()).matches() ? text.text() : "'" + text.text() + "'";
    }
    return Quoting.literal(cell);
  }
}
