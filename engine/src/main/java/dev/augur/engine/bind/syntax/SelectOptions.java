package dev.augur.engine.bind.syntax;

import dev.augur.engine.sql.LockMode;
import java.util.ArrayList;
import java.util.List;

/** What one {@code SELECT} says besides its clauses. The skeleton fills it in as it meets them. */
public final class SelectOptions implements Atom {
  boolean distinct;
  boolean straight;
  boolean countsFoundRows;
  final List<Locking> locking = new ArrayList<>();
  final List<String> into = new ArrayList<>();

  /** A locking clause, for the named tables or, if there are none, for all. */
  public record Locking(LockMode mode, LockMode.Waiting waiting, List<String> tables) {}

  public boolean distinct() {
    return distinct;
  }

  public boolean straight() {
    return straight;
  }

  public boolean countsFoundRows() {
    return countsFoundRows;
  }

  public List<Locking> locking() {
    return locking;
  }

  /** The user variables after {@code INTO}. */
  public List<String> into() {
    return into;
  }

  void readModifiers(PieceCursor cursor) {
    while (true) {
      if (cursor.acceptAny("DISTINCT", "DISTINCTROW")) {
        distinct = true;
      } else if (cursor.accept("STRAIGHT_JOIN")) {
        straight = true;
      } else if (cursor.accept("SQL_CALC_FOUND_ROWS")) {
        countsFoundRows = true;
      } else if (!cursor.acceptAny("ALL", "HIGH_PRIORITY", "SQL_CACHE", "SQL_NO_CACHE")
          && !cursor.acceptAny("SQL_SMALL_RESULT", "SQL_BIG_RESULT", "SQL_BUFFER_RESULT")) {
        return;
      }
    }
  }

  /** Reads a locking clause or an {@code INTO}, if one comes next. */
  boolean readClause(PieceCursor cursor) {
    if (cursor.accept("INTO")) {
      do {
        into.add(cursor.userVariable());
      } while (cursor.accept(","));
      return true;
    }
    boolean exclusive = cursor.accept("FOR", "UPDATE");
    if (!exclusive
        && !cursor.accept("FOR", "SHARE")
        && !cursor.accept("LOCK", "IN", "SHARE", "MODE")) {
      return false;
    }
    List<String> tables = new ArrayList<>();
    if (cursor.accept("OF")) {
      do {
        tables.add(cursor.dottedName().last());
      } while (cursor.accept(","));
    }
    LockMode.Waiting waiting = LockMode.Waiting.WAIT;
    if (cursor.accept("NOWAIT")) {
      waiting = LockMode.Waiting.NOWAIT;
    } else if (cursor.accept("SKIP", "LOCKED")) {
      waiting = LockMode.Waiting.SKIP_LOCKED;
    } else if (cursor.accept("WAIT")) {
      cursor.next();
    }
    locking.add(new Locking(exclusive ? LockMode.EXCLUSIVE : LockMode.SHARED, waiting, tables));
    return true;
  }
}
