package dev.augur.engine.store;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.TableName;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** One session's temporary tables, which hide other tables of their names. Immutable. */
final class TemporaryTables {
  static final TemporaryTables NONE = new TemporaryTables(TreePMap.empty(), null);

  private final TreePMap<TableName, StoredTable> tables;

  /** Kept so that the session's catalog has one identity, by which bound statements are cached. */
  private @Nullable Merged merged;

  private record Merged(Catalog shared, Catalog own) {}

  private TemporaryTables(TreePMap<TableName, StoredTable> tables, @Nullable Merged merged) {
    this.tables = tables;
    this.merged = merged;
  }

  Set<TableName> names() {
    return tables.keySet();
  }

  @Nullable StoredTable find(TableName name) {
    return tables.get(name);
  }

  TemporaryTables with(StoredTable table) {
    StoredTable old = find(table.table().name());
    boolean sameSchema = old != null && old.table() == table.table();
    return new TemporaryTables(
        tables.plus(table.table().name(), table), sameSchema ? merged : null);
  }

  TemporaryTables without(TableName name) {
    return new TemporaryTables(tables.minus(name), null);
  }

  Catalog over(Catalog shared) {
    if (tables.isEmpty()) {
      return shared;
    }
    if (merged == null || merged.shared != shared) {
      Catalog own = shared;
      for (StoredTable table : tables.values()) {
        own = own.with(table.table());
      }
      merged = new Merged(shared, own);
    }
    return merged.own;
  }
}
