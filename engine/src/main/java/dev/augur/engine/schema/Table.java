package dev.augur.engine.schema;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.SqlType.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's definition. It is equal only to itself, and a change of schema makes a new one. */
public final class Table {
  private final TableName name;
  private final List<Column> columns;
  private final Constraints constraints;
  private final Options options;
  private final List<Trigger> triggers;
  private final Map<String, Column> byName = new HashMap<>();
  private final @Nullable Index clusteredIndex;
  private final IdentityHashMap<Index, Index> extended = new IdentityHashMap<>();
  private final @Nullable Column autoIncrement;

  /**
   * A table's indexes and constraints.
   *
   * @param indexes in the server's order, in which it also looks for duplicates
   */
  public record Constraints(
      List<Index> indexes,
      List<SpecialIndex> specialIndexes,
      List<ForeignKey> foreignKeys,
      List<Check> checks) {
    public Constraints {
      indexes = List.copyOf(indexes);
      specialIndexes = List.copyOf(specialIndexes);
      foreignKeys = List.copyOf(foreignKeys);
      checks = List.copyOf(checks);
    }
  }

  /**
   * What follows a table's columns.
   *
   * @param autoIncrement the least value that its counter gives next, when it was defined
   * @param partitionSql its PARTITION BY clause, or nothing
   */
  public record Options(
      String engine,
      Collation collation,
      long autoIncrement,
      boolean temporary,
      String partitionSql) {}

  public Table(
      TableName name,
      List<Column> columns,
      Constraints constraints,
      Options options,
      List<Trigger> triggers) {
    this.name = name;
    this.columns = List.copyOf(columns);
    this.constraints = constraints;
    this.options = options;
    this.triggers = List.copyOf(triggers);
    columns.forEach(column -> byName.put(column.name().toLowerCase(Locale.ROOT), column));
    autoIncrement = columns.stream().filter(Column::autoIncrement).findFirst().orElse(null);
    clusteredIndex =
        constraints.indexes().stream()
            .filter(index -> canCluster(index, columns))
            .findFirst()
            .orElse(null);
    for (Index index : constraints.indexes()) {
      if (clusteredIndex != null && isInnoDb() && extendsBy(index, clusteredIndex)) {
        extended.put(index, index.followedBy(clusteredIndex));
      }
    }
  }

  private static boolean canCluster(Index index, List<Column> columns) {
    for (int position : index.columns()) {
      Column column = columns.get(position);
      if (column.nullable()
          || column.type().kind() == Kind.TEXT
          || (column.generated() != null && !column.generated().stored())) {
        return index.isPrimary();
      }
    }
    return index.isPrimary() || (index.unique() && !index.hasPrefix());
  }

  public TableName name() {
    return name;
  }

  public List<Column> columns() {
    return columns;
  }

  /** The column of that name, in any case. */
  public @Nullable Column column(String columnName) {
    return byName.get(columnName.toLowerCase(Locale.ROOT));
  }

  /**
   * The primary key or else the first unique index on whole NOT NULL columns. Null if InnoDB orders
   * the rows by a hidden row id.
   */
  public @Nullable Index clusteredIndex() {
    return clusteredIndex;
  }

  /** Whether an entry of the index, which ends with the clustered key, holds all of a column. */
  public boolean entryHolds(@Nullable Index index, int position) {
    return (index != null && index.holdsWhole(position))
        || (clusteredIndex != null && clusteredIndex.holdsWhole(position));
  }

  /**
   * The index as the optimizer searches it. One that is not unique goes on with the columns of the
   * primary key, as its entries do.
   */
  public Index extended(Index index) {
    return extended.getOrDefault(index, index);
  }

  private static boolean extendsBy(Index index, Index key) {
    return key.isPrimary()
        && !key.hasPrefix()
        && !index.unique()
        && !index.hasPrefix()
        && Collections.disjoint(index.columns(), key.columns());
  }

  /** The indexes on columns, the clustered one included. */
  public List<Index> indexes() {
    return constraints.indexes();
  }

  /** The index of that name, in any case. */
  public @Nullable Index index(String indexName) {
    return indexes().stream()
        .filter(index -> index.name().equalsIgnoreCase(indexName))
        .findFirst()
        .orElse(null);
  }

  public List<SpecialIndex> specialIndexes() {
    return constraints.specialIndexes();
  }

  public List<ForeignKey> foreignKeys() {
    return constraints.foreignKeys();
  }

  public List<Check> checks() {
    return constraints.checks();
  }

  public List<Trigger> triggers() {
    return triggers;
  }

  /** The clustered key, if that is one column. */
  public @Nullable Column keyColumn() {
    Index key = clusteredIndex();
    return key == null || key.columns().size() != 1 ? null : columns.get(key.columns().get(0));
  }

  /**
   * MySQL has no sequences, so there Hibernate keeps the next key in a table's {@code next_val}.
   */
  public boolean standsInForSequence() {
    return columns.size() <= 2 && column("next_val") != null;
  }

  public @Nullable Column autoIncrementColumn() {
    return autoIncrement;
  }

  public Options options() {
    return options;
  }

  public boolean isInnoDb() {
    return options.engine().equalsIgnoreCase("InnoDB");
  }

  /** A CREATE TABLE statement for this table, in whichever database is current. */
  public String createSql() {
    return createSql(options.autoIncrement());
  }

  /** The statement with another next auto-increment value. */
  public String createSql(long nextAutoIncrement) {
    return TableSql.create(this, nextAutoIncrement);
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
