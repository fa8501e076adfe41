package dev.augur.engine.bind;

import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bound {@code FROM} clause, or a part of one.
 *
 * @param fields what a name without a table, and {@code *}, can mean
 * @param order that of a merged view or derived table, if it is all that the clause holds
 */
record From(Relation relation, List<Entry> entries, List<Field> fields, List<Ordering> order) {
  /**
   * One table, view or derived table.
   *
   * @param accesses the base tables that a locking clause or a write reaches through it
   */
  record Entry(
      String alias, @Nullable String database, List<Field> fields, List<TableAccess> accesses) {}

  static From of(Relation relation, Entry entry) {
    return new From(relation, List.of(entry), entry.fields(), List.of());
  }
}
