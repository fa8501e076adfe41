package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.predictor.window.Move;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Rows that only say what a request did. A second one is right, as the request did come twice. */
final class Bookkeeping {
  private static final Pattern LOG =
      Pattern.compile("(?i)(^|_)(change|event)?logs?(_?entr(y|ies))?$|audit|(^|_)histor(y|ies)$");

  private Bookkeeping() {}

  static boolean isLogLine(Change change) {
    return change.before() == null && LOG.matcher(change.table().name().name()).find();
  }

  /** Whether the write changes more than stamps and logs. */
  static boolean doesMore(Move write) {
    return write.outcome().writes().stream()
        .anyMatch(change -> ColumnRoles.hasEffect(change, write) && !isLogLine(change));
  }

  /** Whether a new row names a deleted one by its table or key column, and by its key. */
  static boolean isTombstone(Change change, List<Change> deletions) {
    if (change.before() != null) {
      return false;
    }
    Set<String> cells = new HashSet<>();
    Arrays.stream(change.row().values()).forEach(value -> cells.add(stem(value.text())));
    return deletions.stream()
        .anyMatch(
            deletion -> {
              Column key = deletion.table().keyColumn();
              return key != null
                  && cells.contains(stem(deletion.row().values()[key.position()].text()))
                  && (cells.contains(stem(deletion.table().name().name()))
                      || cells.contains(stem(key.name())));
            });
  }

  /** The same for the table {@code line_items} and the class {@code LineItem}. */
  static String stem(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replace("_", "");
    return plain.endsWith("s") ? plain.substring(0, plain.length() - 1) : plain;
  }
}
