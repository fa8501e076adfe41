package dev.augur.confirm.compare;

import dev.augur.confirm.copy.Gist;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Knows the counter of an optimistic lock. It says how often a row was saved, which a retry or a
 * refusal changes, and only ever has to differ from its last value.
 */
final class LockVersions {
  private static final Pattern NAME = Pattern.compile("(?i)(.*version|optlock|(.*_)?rev)_?");
  private static final Pattern UPDATE = Pattern.compile("(?is)UPDATE .*? SET (.*) WHERE (.*)");

  private LockVersions() {}

  /** Whether the statement sets a column of such a name, and also tests its old value. */
  static boolean guards(String column, Gist statement) {
    if (!NAME.matcher(column).matches()) {
      return false;
    }
    Matcher update = UPDATE.matcher(statement.shape());
    Pattern equated = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(column) + "`? ?=");
    return update.matches()
        && equated.matcher(update.group(1)).find()
        && equated.matcher(update.group(2)).find();
  }
}
