package dev.augur.benchmarks;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints Markdown tables a row at a time, since a row may take minutes to measure. */
final class MarkdownTable {
  private MarkdownTable() {}

  static void begin(String title, String... columns) {
    System.out.println("\n## " + title + "\n");
    row((Object[]) columns);
    System.out.println("|" + "---|".repeat(columns.length));
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells)
            .map(MarkdownTable::cell)
            .collect(Collectors.joining(" | ", "| ", " |")));
  }

  static String seconds(Duration duration) {
    return cell(duration.toNanos() / 1e9);
  }

  private static String cell(Object value) {
    if (value instanceof Double fraction) {
      return String.format(Locale.ROOT, "%,.2f", fraction);
    }
    return value instanceof Number whole
        ? String.format(Locale.ROOT, "%,d", whole.longValue())
        : value.toString();
  }
}
