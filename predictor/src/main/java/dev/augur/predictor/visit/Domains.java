package dev.augur.predictor.visit;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.State;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.Value;
import dev.augur.predictor.conflict.KindOfRow;
import dev.augur.predictor.conflict.Patterns;
import dev.augur.predictor.infer.References;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells the columns whose values pick out a test's own rows from those that hold constants of the
 * code, such as a status. Thread-safe.
 */
final class Domains {
  private final Patterns patterns;
  private final Map<Table, List<Optional<Domain>>> byTable = new ConcurrentHashMap<>();

  /** The values of one column, and of all that refer to it. */
  record Domain(Table table, Column column) {
    boolean isKey() {
      return column.equals(table.keyColumn());
    }

    /** The row with this key. */
    @Nullable Row rowIn(State state, Value value) {
      try {
        Value key = column.type().assign(value, state.catalog().dialect());
        return isKey() ? state.row(table.name(), new Value[] {key}) : null;
      } catch (SqlError unfit) {
        return null;
      }
    }
  }

  Domains(Patterns patterns) {
    this.patterns = patterns;
  }

  /** Null for a column whose values are left as they are. */
  @Nullable Domain of(Table table, Column column, Catalog catalog) {
    List<Optional<Domain>> all = byTable.get(table);
    if (all == null) {
      all =
          table.columns().stream()
              .map(each -> Optional.ofNullable(find(table, each, catalog)))
              .toList();
      byTable.put(table, all);
    }
    return all.get(column.position()).orElse(null);
  }

  /** A key, a reference, a unique value, or an indexed number that never changes. */
  private @Nullable Domain find(Table table, Column column, Catalog catalog) {
    if (KindOfRow.columnsOf(table).contains(column.position())) {
      return null;
    }
    Table parent = References.parentOf(table, column, catalog);
    Column key = parent == null ? null : parent.keyColumn();
    if (parent != null && key != null) {
      return new Domain(parent, key);
    }
    boolean standsForOwner =
        column.type().isInteger() && !Flags.isFlag(column) && !patterns.isUpdated(table, column);
    for (Index index : table.indexes()) {
      if (index.columns().get(0) == column.position()
          && (standsForOwner || (index.unique() && index.columns().size() == 1))) {
        return new Domain(table, column);
      }
    }
    return null;
  }
}
