package dev.augur.replay.sql;

import dev.augur.trace.text.Token.Kind;

/** Which statements may be replayed: queries, row changes, transaction control and settings. */
final class StatementKinds {
  private StatementKinds() {}

  static void requireAllowed(Code code) {
    if (code.is(0, "SET")) {
      ConfinedSettings.confine(code);
    } else if (code.is(0, "BEGIN")) {
      requireOnly(code, 1, "WORK");
    } else if (code.is(0, "START") && code.is(1, "TRANSACTION")) {
      requireOnly(code, 2, "WITH CONSISTENT SNAPSHOT READ ONLY WRITE ,");
    } else if (!isControl(code)
        && !code.isAny(0, "SELECT", "(", "WITH", "DO", "INSERT", "REPLACE", "UPDATE", "DELETE")
        && !(code.is(0, "DROP") && code.is(1, "TEMPORARY") && code.is(2, "TABLE"))
        && !(code.is(0, "LOCK") && code.isAny(1, "TABLE", "TABLES"))) {
      throw code.refusal("is not a query, a change of rows or transaction control");
    }
  }

  /** Refuses the clause that makes even a query write to a file. */
  static void requireNoSideEffect(Code code, int from) {
    int target = insertTarget(code);
    for (int at = from; at < code.size(); at++) {
      if (code.is(at, "INTO") && at > target && !code.is(at + 1, Kind.VARIABLE)) {
        throw code.refusal("selects into anything but a variable");
      }
    }
  }

  /** Where an INSERT or REPLACE names its table, or -1. */
  static int insertTarget(Code code) {
    if (!code.isAny(0, "INSERT", "REPLACE")) {
      return -1;
    }
    int at = 1;
    while (code.isAny(at, "LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "IGNORE")) {
      at++;
    }
    return code.is(at, "INTO") ? at + 1 : at;
  }

  static boolean isControl(Code code) {
    return code.isAny(0, "BEGIN", "START", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE", "UNLOCK")
        && (!code.is(0, "START") || code.is(1, "TRANSACTION"))
        && (!code.is(0, "UNLOCK") || code.isAny(1, "TABLE", "TABLES"));
  }

  static void requireOnly(Code code, int from, String allowed) {
    for (int at = from; at < code.size(); at++) {
      if (!code.isAny(at, allowed.split(" "))) {
        throw code.refusal("holds " + code.lowerCase(at));
      }
    }
  }
}
