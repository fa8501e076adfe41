package dev.augur.engine.ddl;

import dev.augur.engine.schema.Index;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.trace.ErrorCodes;
import java.util.Comparator;
import java.util.List;

/** Settles a table's indexes as the server does: which remain, their names and their order. */
final class IndexLayout {
  private IndexLayout() {}

  static List<Index> settle(TableDraft table) {
    table.indexes.removeIf(
        index -> index.specialSql == null && index.build(table).columns().isEmpty());
    dropCoveredImplicit(table);
    for (IndexDraft index : table.indexes) {
      if (index.name == null) {
        String base = index.suggestedName();
        String name = base;
        for (int suffix = 2;
            table.index(name) != null || name.equalsIgnoreCase(Index.PRIMARY);
            suffix++) {
          name = base + "_" + suffix;
        }
        index.name = name;
      } else if (!index.equals(table.index(index.name))) {
        throw index.name.equals(Index.PRIMARY)
            ? new SqlError(ErrorCodes.MULTIPLE_PRIMARY_KEYS, "Multiple primary key defined")
            : new SqlError(
                ErrorCodes.DUPLICATE_KEY_NAME, "Duplicate key name '" + index.name + "'");
      }
    }
    List<Index> indexes =
        table.indexes.stream()
            .filter(index -> index.specialSql == null)
            .map(index -> index.build(table))
            .toList();
    indexes.stream()
        .filter(Index::isPrimary)
        .flatMap(index -> index.columns().stream())
        .forEach(position -> table.columns.get(position).nullable = false);
    return indexes.stream().sorted(Comparator.comparingInt(index -> rank(index, table))).toList();
  }

  /**
   * An index made for a foreign key yields to any that starts like it; of two alike, the later
   * stays.
   */
  private static void dropCoveredImplicit(TableDraft table) {
    for (IndexDraft index : List.copyOf(table.indexes)) {
      if (index.implicit) {
        List<Integer> columns = index.build(table).columns();
        if (table.indexes.stream()
            .anyMatch(
                other ->
                    !other.equals(index)
                        && other.specialSql == null
                        && other.build(table).startsWith(columns))) {
          table.indexes.remove(index);
        }
      }
    }
  }

  /** The primary key, then unique indexes that could stand in for it, then other unique ones. */
  private static int rank(Index index, TableDraft table) {
    if (!index.unique() || index.isPrimary()) {
      return index.isPrimary() ? 0 : 6;
    }
    boolean nullable = false;
    for (int part = 0; part < index.columns().size(); part++) {
      ColumnDraft column = table.columns.get(index.columns().get(part));
      if (column.type.kind() == Kind.TEXT && index.prefixLengths().get(part) == 0) {
        return 5;
      }
      nullable |= column.nullable;
    }
    return (nullable ? 3 : 1) + (index.hasPrefix() ? 1 : 0);
  }
}
