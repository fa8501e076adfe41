package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.augur.trace.Cell;
import dev.augur.trace.Repeats;
import java.io.IOException;
import java.util.List;

/** Reads parameters and rows. Short texts repeat endlessly in real data, so they are shared. */
final class CellReader {
  private static final int LONGEST_SHARED_TEXT = 32;

  private final JsonValues json;
  private final Repeats<String, Cell.Text> texts = new Repeats<>(Cell.Text::new);

  CellReader(JsonValues json) {
    this.json = json;
  }

  List<Cell> parameters() throws IOException {
    return json.list(this::cell);
  }

  List<List<Cell>> rows() throws IOException {
    return json.list(() -> json.list(this::rowCell));
  }

  List<List<Cell>> checkWidth(List<List<Cell>> rows, List<String> columns) throws IOException {
    for (List<Cell> row : rows) {
      if (row.size() != columns.size()) {
        throw json.mismatch(
            "a row has " + row.size() + " cells for " + columns.size() + " columns");
      }
    }
    return rows;
  }

  private Cell rowCell() throws IOException {
    Cell cell = cell();
    return cell instanceof Cell.Numeric number ? new Cell.Text(number.text()) : cell;
  }

  private Cell cell() throws IOException {
    if (json.at(JsonToken.VALUE_STRING)) {
      return text(json.parser());
    }
    if (json.at(JsonToken.VALUE_NULL)) {
      return Cell.NULL;
    }
    if (json.at(JsonToken.VALUE_NUMBER_INT)) {
      return new Cell.Numeric(json.parser().getText());
    }
    Cell cell = null;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "base64" -> cell = new Cell.Bytes(json.base64());
        case "number" -> cell = number(json.string());
        default -> json.skip();
      }
    }
    return json.required(cell, "base64");
  }

  private Cell text(JsonParser parser) throws IOException {
    String text = parser.getText();
    return text.length() > LONGEST_SHARED_TEXT ? new Cell.Text(text) : texts.of(text);
  }

  /** Replay writes a number into SQL unquoted, so nothing else may pass for one. */
  private Cell number(String text) throws IOException {
    if (!Cell.Numeric.isLiteral(text)) {
      throw json.mismatch("expected a number");
    }
    return new Cell.Numeric(text);
  }
}
