package dev.augur.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Check;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.SpecialIndex;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table that is being defined or changed. */
final class TableDraft {
  private static final String FOREIGN_KEY = "_ibfk_";
  private static final String CHECK = "_chk_";

  final Dialect dialect;
  final List<ColumnDraft> columns = new ArrayList<>();
  final List<IndexDraft> indexes = new ArrayList<>();
  final List<ForeignKeyDraft> foreignKeys = new ArrayList<>();
  final List<Check> checks = new ArrayList<>();
  List<Trigger> triggers = List.of();
  TableName name;
  Collation collation;
  String engine;
  long autoIncrement = 1;
  boolean setsAutoIncrement;
  boolean temporary;
  String partitionSql = "";

  private final TableName formerName;
  private long lastForeignKey;

  TableDraft(TableName name, Collation collation, Dialect dialect) {
    this.name = name;
    this.formerName = name;
    this.collation = collation;
    this.dialect = dialect;
    engine = dialect.variable("default_storage_engine", "InnoDB");
  }

  TableDraft(Table table, Dialect dialect) {
    this(table.name(), table.options().collation(), dialect);
    engine = table.options().engine();
    autoIncrement = table.options().autoIncrement();
    temporary = table.options().temporary();
    partitionSql = table.options().partitionSql();
    triggers = table.triggers();
    checks.addAll(table.checks());
    table.columns().forEach(column -> columns.add(new ColumnDraft(column)));
    table.indexes().forEach(index -> indexes.add(new IndexDraft(index, columns)));
    table.specialIndexes().forEach(index -> indexes.add(new IndexDraft(index)));
    table.foreignKeys().forEach(key -> foreignKeys.add(new ForeignKeyDraft(key, columns)));
    lastForeignKey =
        lastNumber(name.name() + FOREIGN_KEY, table.foreignKeys().stream().map(ForeignKey::name));
  }

  /** The position of the column that now has the name, or -1. */
  int position(String column) {
    for (int position = 0; position < columns.size(); position++) {
      if (columns.get(position).name.equalsIgnoreCase(column)) {
        return position;
      }
    }
    return -1;
  }

  @Nullable IndexDraft index(String indexName) {
    return indexes.stream()
        .filter(index -> indexName.equalsIgnoreCase(index.name))
        .findFirst()
        .orElse(null);
  }

  void dropIndex(String indexName, boolean ifPresent) {
    if (!indexes.remove(index(indexName)) && !ifPresent) {
      throw cannotDrop(indexName);
    }
  }

  static SqlError cannotDrop(String what) {
    return new SqlError(ErrorCodes.CANNOT_DROP, "Can't DROP '" + what + "'; check that it exists");
  }

  /** Adds a foreign key with the index that it needs, which stays only if no other serves. */
  void add(ForeignKeyDraft key, @Nullable String indexName) {
    if (key.name == null) {
      key.name = name.name() + FOREIGN_KEY + ++lastForeignKey;
    }
    foreignKeys.add(key);
    IndexDraft index =
        new IndexDraft(indexName, "", key.columns.stream().map(ColumnReference::name).toList());
    index.implicit = true;
    indexes.add(index);
  }

  String nextCheckName() {
    String prefix = dialect.isMariaDb() ? "CONSTRAINT_" : name.name() + CHECK;
    return prefix + (lastNumber(prefix, checks.stream().map(Check::name)) + 1);
  }

  private static long lastNumber(String prefix, Stream<String> names) {
    return names
        .filter(each -> each.startsWith(prefix))
        .mapToLong(each -> Value.of(each.substring(prefix.length())).toLong())
        .max()
        .orElse(0);
  }

  /** Renames the table, and the constraints that the server named after it. */
  void rename(TableName newName) {
    for (ForeignKeyDraft key : foreignKeys) {
      key.name = following(requireNonNull(key.name), FOREIGN_KEY, newName);
    }
    if (!dialect.isMariaDb()) {
      checks.replaceAll(
          check ->
              new Check(following(check.name(), CHECK, newName), check.sql(), check.enforced()));
    }
    name = newName;
  }

  private String following(String constraint, String infix, TableName newName) {
    return constraint.startsWith(name.name() + infix)
        ? newName.name() + constraint.substring(name.name().length())
        : constraint;
  }

  /** The new names of columns, by their former names in lower case. */
  Map<String, String> renamedColumns() {
    Map<String, String> renamed = new TreeMap<>();
    for (ColumnDraft column : columns) {
      if (column.source >= 0 && !column.name.equals(column.formerName)) {
        renamed.put(column.formerName.toLowerCase(Locale.ROOT), column.name);
      }
    }
    return renamed;
  }

  Table build() {
    List<Index> settled = IndexLayout.settle(this);
    Map<String, String> renamed = renamedColumns();
    foreignKeys.forEach(key -> key.follow(formerName, name, renamed));
    List<Column> built = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (ColumnDraft column : columns) {
      if (!seen.add(column.name.toLowerCase(Locale.ROOT))) {
        throw new SqlError(
            ErrorCodes.DUPLICATE_COLUMN, "Duplicate column name '" + column.name + "'");
      }
      if (column.type.kind() == Kind.TEXT) {
        column.type =
            column.type.withLabels(
                checks.contains(Check.validJson(column.name)) ? SqlType.JSON_TEXT : List.of());
      }
      built.add(column.build(built.size()));
    }
    List<SpecialIndex> special = new ArrayList<>();
    for (IndexDraft index : indexes) {
      if (index.specialSql != null) {
        special.add(new SpecialIndex(requireNonNull(index.name), index.kind, index.specialSql));
      }
    }
    // Other engines keep a foreign key's index and forget the key.
    List<ForeignKey> keys =
        engine.equalsIgnoreCase("InnoDB")
            ? foreignKeys.stream().map(key -> key.build(this)).toList()
            : List.of();
    return new Table(
        name,
        built,
        new Table.Constraints(settled, special, keys, checks),
        new Table.Options(engine, collation, autoIncrement, temporary, partitionSql),
        triggers);
  }
}
