package dev.augur.engine.ddl;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The CHARACTER SET and COLLATE of a database, table or column. Either or both may be missing. */
final class CollationClause {
  @Nullable String characterSet;
  @Nullable String collation;

  /** Whether the attribute BINARY asks for the character set's {@code _bin} collation. */
  boolean binary;

  /** Reads one of the two, if it comes next. */
  boolean read(TokenCursor cursor) {
    if (cursor.accept("CHARACTER", "SET")
        || cursor.accept("CHAR", "SET")
        || cursor.accept("CHARSET")) {
      characterSet = value(cursor);
    } else if (cursor.accept("COLLATE")) {
      collation = value(cursor);
    } else {
      return false;
    }
    return true;
  }

  private static @Nullable String value(TokenCursor cursor) {
    cursor.accept("=");
    return cursor.accept("DEFAULT") ? null : cursor.name().toLowerCase(Locale.ROOT);
  }

  Collation resolve(Collation inherited, Dialect dialect) {
    Collation standard = characterSet == null ? inherited : dialect.defaultCollation(characterSet);
    String prefix = standard.characterSet().name() + "_";
    if (collation != null) {
      // MariaDB's newer collations serve every Unicode character set under one name.
      return Collation.named(collation.startsWith("uca1400") ? prefix + collation : collation);
    }
    return binary && !standard.isBinary() ? Collation.named(prefix + "bin") : standard;
  }
}
