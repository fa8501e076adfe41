package dev.augur.engine.ddl;

import dev.augur.engine.value.NotModelled;
import java.util.Locale;
import java.util.Set;

/** Reads what follows a table's columns. */
final class TableOptions {
  /** Options that change only how rows are kept. */
  private static final Set<String> HARMLESS =
      Set.of(
          "ALGORITHM",
          "AUTOEXTEND_SIZE",
          "AVG_ROW_LENGTH",
          "CHECKSUM",
          "COMMENT",
          "COMPRESSION",
          "DELAY_KEY_WRITE",
          "ENCRYPTED",
          "ENCRYPTION",
          "ENCRYPTION_KEY_ID",
          "ENGINE_ATTRIBUTE",
          "KEY_BLOCK_SIZE",
          "LOCK",
          "MAX_ROWS",
          "MIN_ROWS",
          "PACK_KEYS",
          "PAGE_CHECKSUM",
          "PAGE_COMPRESSED",
          "PAGE_COMPRESSION_LEVEL",
          "ROW_FORMAT",
          "SECONDARY_ENGINE",
          "SECONDARY_ENGINE_ATTRIBUTE",
          "STATS_AUTO_RECALC",
          "STATS_PERSISTENT",
          "STATS_SAMPLE_PAGES",
          "STORAGE",
          "TABLESPACE",
          "TRANSACTIONAL");

  private TableOptions() {}

  static void read(TokenCursor cursor, TableDraft draft) {
    CollationClause clause = new CollationClause();
    while (!cursor.atEnd()) {
      if (cursor.is("PARTITION", "BY")) {
        draft.partitionSql = partitioning(cursor);
      } else if (cursor.isAny("AS", "SELECT", "IGNORE", "REPLACE", "(")) {
        throw new NotModelled("CREATE TABLE ... SELECT");
      } else if (cursor.is("WITH", "SYSTEM")) {
        throw new NotModelled("a system-versioned table");
      } else if (!cursor.acceptAny(",", "DEFAULT") && !clause.read(cursor)) {
        option(cursor, draft);
      }
    }
    draft.collation = clause.resolve(draft.collation, cursor.dialect());
  }

  private static String partitioning(TokenCursor cursor) {
    int start = cursor.position();
    while (!cursor.atEnd() && !cursor.is("SELECT")) {
      cursor.skip();
    }
    return cursor.textFrom(start);
  }

  private static void option(TokenCursor cursor, TableDraft draft) {
    String name = cursor.name().toUpperCase(Locale.ROOT);
    boolean directory = cursor.accept("DIRECTORY");
    cursor.accept("=");
    if (name.equals("ENGINE")) {
      draft.engine = cursor.name();
    } else if (name.equals("AUTO_INCREMENT")) {
      draft.autoIncrement = Math.max(1, cursor.number());
      draft.setsAutoIncrement = true;
    } else if (directory || HARMLESS.contains(name)) {
      cursor.skip();
    } else {
      throw new NotModelled("a table defined or altered with " + name);
    }
  }
}
