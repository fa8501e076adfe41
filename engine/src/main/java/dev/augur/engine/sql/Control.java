package dev.augur.engine.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that steers its session and touches no rows. */
public sealed interface Control extends Command {
  /** {@code BEGIN} or {@code START TRANSACTION}, which first commits an open transaction. */
  record Begin(boolean consistentSnapshot, boolean readOnly) implements Control {
    public static final Begin PLAIN = new Begin(false, false);
  }

  /** With {@code AND CHAIN}, a new transaction begins at once. */
  record Commit(boolean chain) implements Control {
    public static final Commit PLAIN = new Commit(false);
  }

  /** With {@code AND CHAIN}, a new transaction begins at once. */
  record Rollback(boolean chain) implements Control {
    public static final Rollback PLAIN = new Rollback(false);
  }

  /** Savepoints' names ignore case, and are held in lower case. */
  record Savepoint(String name) implements Control {}

  /** {@code ROLLBACK TO SAVEPOINT}. */
  record RollbackTo(String name) implements Control {}

  /** {@code RELEASE SAVEPOINT}. */
  record Release(String name) implements Control {}

  /** The assignments of a {@code SET}, leaving out those to global variables. */
  record SetVariables(List<Assignment> assignments) implements Control {
    public SetVariables {
      assignments = List.copyOf(assignments);
    }
  }

  /** {@code LOCK TABLES}, which commits and gives up the session's earlier table locks. */
  record LockTables(List<TableLock> tables) implements Control {
    public LockTables {
      tables = List.copyOf(tables);
    }
  }

  /** {@code UNLOCK TABLES}, which commits if the session holds table locks. */
  record UnlockTables() implements Control {}

  /** A statement whose one effect on data is an implicit commit, such as {@code ANALYZE TABLE}. */
  record Administer() implements Control {}

  /**
   * A statement with no effect on data, such as {@code SHOW}, or one whose effect the trace records
   * with each later statement, such as {@code USE} and {@code SET TRANSACTION}.
   */
  record Ignored() implements Control {}

  /** One table of {@link LockTables}. */
  record TableLock(@Nullable String database, String table, boolean write) {}

  /** The variable's name is in lower case, and starts with {@code @} for a user variable. */
  record Assignment(String variable, Setting value) {}

  /** The few expressions from which drivers and frameworks build their session's settings. */
  sealed interface Setting {
    /** A string, a number or a bare word such as {@code ON}. */
    record Literal(String text) implements Setting {}

    /** A session or user variable, named as in {@link Assignment}. */
    record Variable(String name) implements Setting {}

    /** A global variable, which {@code DEFAULT} also stands for. */
    record Global(String name) implements Setting {}

    /** {@code CONCAT(...)}. */
    record Concat(List<Setting> parts) implements Setting {}

    /** {@code REPLACE(text, from, to)}. */
    record Replace(Setting text, Setting from, Setting to) implements Setting {}

    /** Any other expression. */
    record Unknown() implements Setting {}
  }
}
