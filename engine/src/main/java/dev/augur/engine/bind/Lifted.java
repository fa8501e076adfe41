package dev.augur.engine.bind;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.BitSet;
import java.util.List;

/**
 * A statement without its comments, and with {@code ?} for each of {@code literals}.
 *
 * @param hexadecimal the slots whose bytes are a number where one is wanted, as {@code 0x41}'s are
 */
record Lifted(String text, List<Value> literals, BitSet hexadecimal, List<String> comments) {
  /** Stands for a parameter that was given no value. No statement with it can be parsed. */
  static final String MISSING_PARAMETER = "{no value}";

  SqlType type(int slot, Dialect dialect) {
    return hexadecimal.get(slot) ? SqlType.HEX_LITERAL : SqlType.of(literals.get(slot), dialect);
  }

  /** One character for each slot, such that slots with the same character have the same type. */
  String kinds() {
    char[] kinds = new char[literals.size()];
    for (int slot = 0; slot < kinds.length; slot++) {
      kinds[slot] = hexadecimal.get(slot) ? 'x' : kind(literals.get(slot));
    }
    return new String(kinds);
  }

  private static char kind(Value value) {
    if (value instanceof Value.Int) {
      return 'i';
    } else if (value instanceof Value.Text) {
      return 't';
    } else if (value instanceof Value.Decimal) {
      SqlType type = SqlType.of(value, Dialect.MARIADB);
      return type.isInteger() ? 'u' : (char) (0x80 + type.scale());
    }
    return value instanceof Value.Real ? 'r' : value.isNull() ? 'n' : 'b';
  }
}
