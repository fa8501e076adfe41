package dev.augur.engine.sql;

/** A function that reads or changes the session's state. */
public enum SessionFunction {
  /** With an argument, it sets the value and returns it. */
  LAST_INSERT_ID,
  ROW_COUNT,
  FOUND_ROWS,
  GET_LOCK,
  RELEASE_LOCK,
  RELEASE_ALL_LOCKS,
  IS_FREE_LOCK,
  IS_USED_LOCK,
  /** The value that the session last drew from the sequence that its argument names. */
  LASTVAL
}
