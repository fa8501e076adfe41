package dev.augur.replay.sql;

import dev.augur.trace.text.Token.Kind;
import java.util.Set;

/**
 * Confines a SET statement. It keeps the session's variables that change what SQL means, leaves out
 * the session's others, such as timeouts and logging, and refuses anything beyond the session.
 */
final class ConfinedSettings {
  private static final Set<String> KEPT =
      Set.of(
          """
          auto_increment_increment auto_increment_offset autocommit character_set_connection
          collation_connection default_week_format div_precision_increment foreign_key_checks
          group_concat_max_len identity innodb_snapshot_isolation innodb_table_locks insert_id
          last_insert_id lc_time_names sql_auto_is_null sql_mode sql_safe_updates sql_select_limit
          time_zone timestamp transaction_isolation transaction_read_only tx_isolation tx_read_only
          unique_checks"""
              .split("\\s"));

  private ConfinedSettings() {}

  static void confine(Code code) {
    int first = code.isAny(1, "SESSION", "LOCAL") ? 2 : 1;
    if (code.is(first, "TRANSACTION")) {
      StatementKinds.requireOnly(
          code,
          first + 1,
          "ISOLATION LEVEL READ UNCOMMITTED COMMITTED REPEATABLE SERIALIZABLE ONLY WRITE ,");
      return;
    }
    boolean anyKept = false;
    for (int at = 1; at < code.size(); at = code.find(at, ",") + 1) {
      int end = code.find(at, ",");
      boolean kept = code.is(at, "NAMES") ? confineNames(code, at, end) : isKept(code, at);
      code.remove(at == 1 || (kept && anyKept) ? at : at - 1, kept ? at : end);
      anyKept |= kept;
    }
    if (!anyKept) {
      code.replace(0, "DO 0");
    }
  }

  /** The client's character set stays, because it decides where a string ends. */
  private static boolean confineNames(Code code, int at, int end) {
    int value = code.is(at + 2, "COLLATE") ? at + 3 : at + 1;
    if (value != end - 1) {
      throw code.refusal("sets names in an unknown way");
    }
    code.remove(at, value);
    code.replace(at, value == at + 1 ? "character_set_connection =" : "collation_connection =");
    return true;
  }

  private static boolean isKept(Code code, int at) {
    int target = code.isAny(at, "SESSION", "LOCAL") ? at + 1 : at;
    String name =
        code.lowerCase(target).replaceFirst("^@@(session\\.|local\\.)?", "").replace("`", "");
    boolean isUsers = code.is(target, Kind.VARIABLE) && !code.lowerCase(target).startsWith("@@");
    if (!code.isAny(target + 1, "=", ":=")
        || code.is(target, "PASSWORD")
        || (!isUsers && name.contains("."))) {
      throw code.refusal("sets " + name);
    }
    return isUsers || KEPT.contains(name);
  }
}
