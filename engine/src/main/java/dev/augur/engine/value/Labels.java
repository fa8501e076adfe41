package dev.augur.engine.value;

import dev.augur.engine.value.SqlType.Kind;
import java.util.StringJoiner;

/** The numbers behind the labels of an ENUM or a SET. */
final class Labels {
  private Labels() {}

  /** An ENUM label's position from 1, or a SET's bits. */
  static long number(SqlType type, String text) {
    if (type.kind() == Kind.ENUM) {
      return type.labels().indexOf(text) + 1L;
    }
    long bits = 0;
    for (String label : text.split(",", -1)) {
      int index = type.labels().indexOf(label);
      bits |= index < 0 ? 0 : 1L << index;
    }
    return bits;
  }

  /** The index of the label that the text names under the type's collation, or -1. */
  static int find(SqlType type, String text) {
    String wanted = Collation.withoutPadding(text);
    for (int index = 0; index < type.labels().size(); index++) {
      if (type.collation().compare(type.labels().get(index), wanted) == 0) {
        return index;
      }
    }
    return -1;
  }

  static String ofBits(SqlType type, long bits) {
    StringJoiner text = new StringJoiner(",");
    for (int index = 0; index < type.labels().size(); index++) {
      if ((bits >>> index & 1) != 0) {
        text.add(type.labels().get(index));
      }
    }
    return text.toString();
  }
}
