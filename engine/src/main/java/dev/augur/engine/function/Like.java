package dev.augur.engine.function;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.List;

/** The LIKE operator, which matches character by character under a collation. */
public final class Like {
  private final Signature call;
  private final SqlType text;

  private Like(Signature call) {
    this.call = call;
    text = CommonType.forComparison(call.types(), call.dialect());
  }

  public static Like of(SqlType subject, SqlType pattern, Dialect dialect) {
    return new Like(new Signature("LIKE", List.of(subject, pattern), dialect));
  }

  /** The collation that it matches under. An index serves it only if the column has the same. */
  public Collation collation() {
    return text.collation();
  }

  /** Matches values that are not NULL. The escape is a code point, or -1 for none. */
  public boolean matches(Value subjectValue, Value patternValue, int escape) {
    Arguments given = new Arguments(call, new Value[] {subjectValue, patternValue});
    String subject = given.units(0, text);
    String pattern = given.units(1, text);
    int at = 0;
    int next = 0;
    int resumeAt = 0;
    int resumeNext = -1;
    while (at < subject.length()) {
      int wanted = next < pattern.length() ? pattern.codePointAt(next) : -1;
      if (wanted == '%') {
        resumeNext = ++next;
        resumeAt = at;
        continue;
      }
      boolean escaped = wanted == escape && next + Character.charCount(wanted) < pattern.length();
      if (escaped) {
        next += Character.charCount(wanted);
        wanted = pattern.codePointAt(next);
      }
      int found = subject.codePointAt(at);
      if (wanted >= 0
          && ((wanted == '_' && !escaped) || collation().sameCharacter(found, wanted))) {
        at += Character.charCount(found);
        next += Character.charCount(wanted);
      } else if (resumeNext < 0) {
        return false;
      } else {
        resumeAt += Character.charCount(subject.codePointAt(resumeAt));
        at = resumeAt;
        next = resumeNext;
      }
    }
    while (pattern.startsWith("%", next)) {
      next++;
    }
    return next == pattern.length();
  }

  /** What every match of the pattern begins with: its characters before the first wildcard. */
  public static String prefix(String pattern, int escape) {
    StringBuilder prefix = new StringBuilder();
    for (int at = 0; at < pattern.length(); at++) {
      char next = pattern.charAt(at);
      if (next == escape && at + 1 < pattern.length()) {
        next = pattern.charAt(++at);
      } else if (next == '%' || next == '_') {
        break;
      }
      prefix.append(next);
    }
    return prefix.toString();
  }
}
