package dev.augur.engine.sql;

import dev.augur.engine.value.SqlType;

/** One column of a result. Its name need not be the server's, so compare results by position. */
public record Output(String name, Expression expression) {
  public SqlType type() {
    return expression.type();
  }
}
