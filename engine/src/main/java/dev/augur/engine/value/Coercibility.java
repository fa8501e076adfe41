package dev.augur.engine.value;

/** How firmly a string keeps its collation when it meets another. The earlier constant wins. */
public enum Coercibility {
  /** A COLLATE clause. */
  EXPLICIT,
  /** A mix of collations that had no winner. */
  NONE,
  /** A column, a variable or a cast. */
  IMPLICIT,
  /** A cast to a character set, from MariaDB 11.6 on. */
  CAST,
  /** A literal. */
  COERCIBLE,
  /** A number or a date. */
  NUMERIC,
  /** NULL. */
  IGNORABLE
}
