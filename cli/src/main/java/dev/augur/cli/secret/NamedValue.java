package dev.augur.cli.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.augur.trace.Cell;
import java.util.ArrayList;
import java.util.List;

/**
 * A value, with the name of its column.
 *
 * @param text of a binary string, a character for each byte
 */
record NamedValue(String name, String text, boolean isBinary) {
  /** Without the row's NULLs. */
  static List<NamedValue> of(List<String> columns, List<Cell> row) {
    List<NamedValue> values = new ArrayList<>();
    for (int index = 0; index < Math.min(columns.size(), row.size()); index++) {
      Cell cell = row.get(index);
      if (cell instanceof Cell.Text text) {
        values.add(new NamedValue(columns.get(index), text.text(), false));
      } else if (cell instanceof Cell.Bytes bytes) {
        values.add(new NamedValue(columns.get(index), new String(bytes.bytes(), ISO_8859_1), true));
      }
    }
    return values;
  }
}
