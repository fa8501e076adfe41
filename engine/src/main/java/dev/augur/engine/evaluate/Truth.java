package dev.augur.engine.evaluate;

import dev.augur.engine.value.Value;

/** SQL's three truth values. */
enum Truth {
  TRUE,
  FALSE,
  UNKNOWN;

  static Truth of(boolean holds) {
    return holds ? TRUE : FALSE;
  }

  Truth not() {
    return this == UNKNOWN ? UNKNOWN : of(this == FALSE);
  }

  Truth and(Truth other) {
    return this == FALSE || other == TRUE ? this : other;
  }

  Truth or(Truth other) {
    return this == TRUE || other == FALSE ? this : other;
  }

  Value value() {
    return this == UNKNOWN ? Value.NULL : Value.of(this == TRUE ? 1 : 0);
  }
}
