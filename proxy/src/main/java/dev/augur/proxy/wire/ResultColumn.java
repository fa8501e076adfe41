package dev.augur.proxy.wire;

import dev.augur.trace.Cell;
import dev.augur.trace.text.Reals;
import java.util.List;

/** One column of a result: its name, and how to read its values. */
public final class ResultColumn {
  /** Stands in when a MySQL client has switched metadata off. */
  public static final ResultColumn UNDESCRIBED =
      new ResultColumn("", WireCharset.UTF8, FieldType.STRING, 0, 0, 0);

  private static final int UNSIGNED = 32;
  private static final int ZEROFILL = 64;
  private static final int NO_FIXED_DECIMALS = 31;
  private static final int NULL_MARK = 0xfb;
  private static final int WIDEST_NUMBER = 255;

  private final String name;
  private final WireCharset characterSet;
  private final FieldType type;
  private final int zeroFilledWidth;
  private final boolean unsigned;
  private final int decimals;

  private ResultColumn(
      String name, WireCharset characterSet, FieldType type, long width, int flags, int decimals) {
    this.name = name;
    this.characterSet = characterSet;
    this.type = type;
    this.zeroFilledWidth = (flags & ZEROFILL) == 0 ? 0 : (int) Math.min(width, WIDEST_NUMBER);
    this.unsigned = (flags & UNSIGNED) != 0;
    this.decimals = decimals;
  }

  /** Reads a column definition, whose name is in the character set {@code names}. */
  public static ResultColumn read(
      Payload payload, long capabilities, Collations collations, WireCharset names) {
    // The catalog, the database, the table's alias and the table come before the name.
    for (int field = 0; field < 4; field++) {
      payload.skip(payload.length());
    }
    String name = names.text(payload.slice(payload.length()));
    payload.skip(payload.length());
    if (Capability.EXTENDED_METADATA.in(capabilities)) {
      payload.skip(payload.length());
    }
    payload.skip(1);
    int collation = payload.int2();
    long width = payload.integer(4);
    FieldType type = FieldType.of(payload.int1());
    WireCharset declared = collations.characterSet(collation);
    // Numbers, times and MySQL's JSON all claim to be binary.
    WireCharset characterSet =
        switch (type) {
          case STRING, BLOB -> declared;
          case RAW -> WireCharset.BINARY;
          default -> declared == WireCharset.BINARY ? WireCharset.UTF8 : declared;
        };
    return new ResultColumn(name, characterSet, type, width, payload.int2(), payload.int1());
  }

  public String name() {
    return name;
  }

  public static List<Cell> textRow(Payload payload, List<ResultColumn> columns) {
    Cell[] cells = new Cell[columns.size()];
    for (int index = 0; index < cells.length; index++) {
      if (payload.peek() == NULL_MARK) {
        payload.skip(1);
        cells[index] = Cell.NULL;
      } else {
        cells[index] = columns.get(index).characterSet.cell(payload, payload.length());
      }
    }
    return List.of(cells);
  }

  /** A row of the binary protocol, spelled as the text protocol would. */
  public static List<Cell> binaryRow(Payload payload, List<ResultColumn> columns) {
    Cell[] cells = new Cell[columns.size()];
    payload.skip(1);
    // A row's bitmap, unlike that of parameters, leaves its first two bits unused.
    int nulls = payload.skip((cells.length + 9) / 8);
    for (int index = 0; index < cells.length; index++) {
      boolean isNull = (payload.array()[nulls + (index + 2) / 8] >> ((index + 2) % 8) & 1) != 0;
      cells[index] = isNull ? Cell.NULL : columns.get(index).binaryCell(payload);
    }
    return List.of(cells);
  }

  private Cell binaryCell(Payload payload) {
    return switch (type) {
      case TINY, SHORT, YEAR, INT, LONG -> number(BinaryValues.integer(payload, type, unsigned));
      case FLOAT, DOUBLE -> number(real(BinaryValues.real(payload, type)));
      case DATE, DATETIME, TIME -> new Cell.Text(BinaryValues.temporal(payload, type, decimals));
      case NULL -> Cell.NULL;
      default -> characterSet.cell(payload, payload.length());
    };
  }

  private String real(double value) {
    if (!Double.isFinite(value)) {
      throw new Undecodable("a row holds a number that is not finite");
    }
    if (decimals < NO_FIXED_DECIMALS) {
      return Reals.fixed(value, decimals);
    }
    return type == FieldType.FLOAT ? Reals.ofFloat(value) : Reals.ofDouble(value);
  }

  private Cell number(String text) {
    return new Cell.Text(BinaryValues.padded(text, zeroFilledWidth));
  }
}
