package dev.augur.engine.sql;

import dev.augur.trace.IsolationLevel;

/** How a statement locks the rows that it reads from one table. */
public enum LockMode {
  /** A plain read. */
  NONE,
  /**
   * What {@code INSERT ... SELECT} or the subquery of an {@code UPDATE} reads: a plain read up to
   * READ COMMITTED, and shared locks above.
   */
  SOURCE_OF_WRITE,
  SHARED,
  EXCLUSIVE;

  /** Whether searches at the level lock gaps, and keep their locks on rows that do not match. */
  public static boolean locksGapsAt(IsolationLevel level) {
    return level.compareTo(IsolationLevel.REPEATABLE_READ) >= 0;
  }

  /**
   * The locks that InnoDB takes for it at a level. Never {@link #SOURCE_OF_WRITE}.
   *
   * @param autocommit whether the statement is a transaction by itself
   */
  public LockMode at(IsolationLevel level, boolean autocommit) {
    return switch (this) {
      case NONE -> level == IsolationLevel.SERIALIZABLE && !autocommit ? SHARED : NONE;
      case SOURCE_OF_WRITE -> locksGapsAt(level) ? SHARED : NONE;
      case SHARED, EXCLUSIVE -> this;
    };
  }

  /** What a locking read does about a row that another transaction has locked. */
  public enum Waiting {
    WAIT,
    NOWAIT,
    SKIP_LOCKED
  }
}
