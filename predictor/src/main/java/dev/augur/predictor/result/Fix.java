package dev.augur.predictor.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One remedy that removes a finding or a hazard.
 *
 * @param description what to change, and then how the application's framework says that
 * @param caveats the errors or deadlocks that the race becomes, which the application must handle
 */
public record Fix(Kind kind, String description, List<Edit> edits, List<String> caveats) {
  public Fix {
    edits = List.copyOf(edits);
    caveats = List.copyOf(caveats);
  }

  /** The remedies, least intrusive first. */
  public enum Kind {
    CHANGED_COLUMNS,
    LOCKING_READ,
    UNIQUE_INDEX,
    UPSERT,
    FOREIGN_KEY,
    CONDITIONAL_WRITE,
    GUARDED_UPDATE,
    IN_PLACE_UPDATE,
    PARENT_LOCK,
    LOCK_ORDER,
    READ_COMMITTED,
    TRANSACTION,
    ISOLATION_LEVEL,
    NAMED_LOCK
  }

  /**
   * SQL to change.
   *
   * @param before the recorded statements to replace, parted by semicolons, or null if {@code
   *     after} is new
   */
  public record Edit(@Nullable String before, String after) {}
}
