package dev.augur.engine.schema;

import dev.augur.trace.text.Quoting;

/** A CHECK constraint, which refuses a row for which its condition is false. */
public record Check(String name, String sql, boolean enforced) {
  /** The check that makes a MariaDB text column a JSON column. */
  public static Check validJson(String column) {
    return new Check(column, "json_valid(" + Quoting.name(column) + ")", true);
  }
}
