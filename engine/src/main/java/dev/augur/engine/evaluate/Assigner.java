package dev.augur.engine.evaluate;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import org.jspecify.annotations.Nullable;

/** Turns the value that a statement assigns into the value that a column stores. */
public interface Assigner {
  /**
   * Converts the value, or throws the server's error.
   *
   * @param value null for the keyword {@code DEFAULT}
   * @param source the type of the expression that gave the value
   */
  Value stored(Table table, Column column, @Nullable Value value, SqlType source);
}
