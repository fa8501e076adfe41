package dev.augur.proxy.wire;

import dev.augur.trace.Cell;
import dev.augur.trace.text.Reals;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters of one prepared statement. Their types last from one execution to the next. */
public final class Parameters {
  private static final int UNSIGNED = 0x8000;
  private static final int BULK_SENDS_TYPES = 128;
  private static final int BULK_NULL = 1;

  private final int count;
  private final DecodingBudget budget;
  private final Map<Integer, ByteArrayOutputStream> longData = new HashMap<>();
  private int[] types = {};

  public Parameters(int count, DecodingBudget budget) {
    this.count = count;
    this.budget = budget;
  }

  /** Passes over the attributes that MySQL's clients put before the text of a query. */
  public static void skipQueryAttributes(Payload payload, DecodingBudget budget) {
    int attributes = payload.length();
    payload.lengthEncoded();
    if (attributes > 0) {
      new Parameters(0, budget).values(payload, attributes, true, WireCharset.BINARY);
    }
  }

  /** Takes a {@code COM_STMT_SEND_LONG_DATA}, from after the statement's number. */
  public void addLongData(Payload payload) {
    int index = payload.int2();
    int length = payload.remaining();
    budget.require(length);
    longData
        .computeIfAbsent(index, key -> new ByteArrayOutputStream())
        .write(payload.array(), payload.skip(length), length);
  }

  public void dropLongData() {
    if (!longData.isEmpty()) {
      longData.values().forEach(data -> budget.giveBack(data.size()));
      longData.clear();
    }
  }

  /**
   * Reads the values of a {@code COM_STMT_EXECUTE}, from after its iteration count.
   *
   * @param attributes whether query attributes were agreed on, which follow the parameters
   */
  public List<Cell> execution(Payload payload, boolean attributes, WireCharset characterSet) {
    if (count == 0) {
      return List.of();
    }
    long total = attributes ? payload.lengthEncoded() : count;
    if (total < count || total > payload.remaining() * 8L) {
      throw new Undecodable("an execution has the wrong number of parameters");
    }
    Cell[] cells = values(payload, (int) total, attributes, characterSet);
    dropLongData();
    return List.of(total == count ? cells : Arrays.copyOf(cells, count));
  }

  /** Reads the sets of a {@code COM_STMT_BULK_EXECUTE}, or null if one asks for a default. */
  public @Nullable List<List<Cell>> bulk(Payload payload, int flags, WireCharset characterSet) {
    if ((flags & BULK_SENDS_TYPES) != 0) {
      readTypes(payload, count, false);
    }
    List<List<Cell>> sets = new ArrayList<>();
    do {
      Cell[] cells = new Cell[count];
      for (int index = 0; index < count; index++) {
        int indicator = payload.int1();
        if (indicator > BULK_NULL) {
          return null;
        }
        cells[index] =
            indicator == BULK_NULL ? Cell.NULL : value(payload, type(index), characterSet);
      }
      sets.add(List.of(cells));
    } while (count > 0 && payload.remaining() > 0);
    return sets;
  }

  private Cell[] values(Payload payload, int total, boolean named, WireCharset characterSet) {
    int nulls = payload.skip((total + 7) / 8);
    if (payload.int1() != 0) {
      readTypes(payload, total, named);
    }
    Cell[] cells = new Cell[total];
    for (int index = 0; index < total; index++) {
      ByteArrayOutputStream sent = longData.get(index);
      if (sent != null) {
        Payload data = new Payload(sent.toByteArray(), 0, sent.size());
        cells[index] = string(data, sent.size(), FieldType.of(type(index) & 0xff), characterSet);
      } else if ((payload.array()[nulls + index / 8] >> (index % 8) & 1) != 0) {
        cells[index] = Cell.NULL;
      } else {
        cells[index] = value(payload, type(index), characterSet);
      }
    }
    return cells;
  }

  private void readTypes(Payload payload, int total, boolean named) {
    types = new int[total];
    for (int index = 0; index < total; index++) {
      types[index] = payload.int2();
      if (named) {
        payload.skip(payload.length());
      }
    }
  }

  private int type(int index) {
    if (index >= types.length) {
      throw new Undecodable("the types of a statement's parameters were never sent");
    }
    return types[index];
  }

  private static Cell value(Payload payload, int code, WireCharset characterSet) {
    FieldType type = FieldType.of(code & 0xff);
    return switch (type) {
      case TINY, SHORT, YEAR, INT, LONG ->
          new Cell.Numeric(BinaryValues.integer(payload, type, (code & UNSIGNED) != 0));
      case FLOAT, DOUBLE -> real(BinaryValues.real(payload, type));
      case DECIMAL -> numberIfItIsOne(WireCharset.UTF8.text(payload.slice(payload.length())));
      case DATE, DATETIME, TIME ->
          new Cell.Text(BinaryValues.temporal(payload, type, BinaryValues.ANY_FRACTION));
      case NULL -> Cell.NULL;
      default -> string(payload, payload.length(), type, characterSet);
    };
  }

  private static Cell string(
      Payload payload, int length, FieldType type, WireCharset characterSet) {
    boolean binary = type == FieldType.BLOB || type == FieldType.RAW;
    return (binary ? WireCharset.BINARY : characterSet).cell(payload, length);
  }

  /** Without an exponent, the literal would be a DECIMAL. */
  private static Cell real(double value) {
    if (!Double.isFinite(value)) {
      return new Cell.Text(Double.toString(value));
    }
    String text = Reals.ofDouble(value);
    return new Cell.Numeric(text.contains("e") ? text : text + "e0");
  }

  private static Cell numberIfItIsOne(String text) {
    return Cell.Numeric.isLiteral(text) ? new Cell.Numeric(text) : new Cell.Text(text);
  }
}
