package dev.augur.predictor.unit;

import dev.augur.predictor.rerun.Step;
import dev.augur.trace.InputException;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A comment such as {@code augur:test NAME}, by which a test suite says what it does from this
 * statement on.
 *
 * @param name empty if none is given
 */
record Marker(Kind kind, String name) {
  private static final String PREFIX = "augur:";
  private static final Pattern FORM =
      Pattern.compile(
          "(?:/\\*|--|#)?\\s*"
              + PREFIX
              + "(test|setup|application|request|fixture|end|sandbox|begin|commit|rollback)\\b(.*?)(?:\\*/)?",
          Pattern.DOTALL);

  /** What begins. */
  enum Kind {
    /** A new test, on every connection to this database. */
    TEST,
    /** Set-up, assertions or cleaning, on every connection to this database. */
    SETUP,
    /** The application's own work, on every connection to this database. */
    APPLICATION,
    /** A request, on this connection, until its next marker of the kinds up to {@link #END}. */
    REQUEST,
    /** A test's own statements, on this connection, for as long as a request would last. */
    FIXTURE,
    /** Work outside any request. Its name says which thread or task does it. */
    END,
    /** A test's own transaction: the one that is open on this connection, or else its next. */
    SANDBOX,
    /** In a sandbox, a transaction of the application. Its name may be an isolation level. */
    BEGIN,
    COMMIT,
    ROLLBACK;

    /** Whether it stands for a statement that begins or ends a transaction. */
    boolean isBound() {
      return this == BEGIN || this == COMMIT || this == ROLLBACK;
    }
  }

  static @Nullable Marker in(List<String> comments) {
    for (String comment : comments) {
      if (comment.contains(PREFIX)) {
        Matcher match = FORM.matcher(comment);
        if (match.matches()) {
          return new Marker(
              Kind.valueOf(match.group(1).toUpperCase(Locale.ROOT)), match.group(2).strip());
        }
      }
    }
    return null;
  }

  static boolean is(Step step, Kind kind) {
    Marker marker = in(step.bound().comments());
    return marker != null && marker.kind == kind;
  }

  /** The level that {@code augur:begin read-committed} names, or null if it names none. */
  @Nullable IsolationLevel level() {
    for (IsolationLevel level : IsolationLevel.values()) {
      if (level.name().replace('_', '-').equalsIgnoreCase(name)) {
        return level;
      }
    }
    if (name.isEmpty()) {
      return null;
    }
    throw new InputException(
        "the marker augur:begin takes an isolation level such as read-committed, not '"
            + name
            + "'");
  }
}
