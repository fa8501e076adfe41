package dev.augur.engine.bind;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is shared by all the parts of a statement while it is being bound. */
final class Binding {
  private static final Set<String> SYSTEM_DATABASES =
      Set.of("information_schema", "mysql", "performance_schema", "sys");

  private final Catalog catalog;
  private Dialect dialect;
  private final Budget budget;
  private final Map<TableName, Optional<Object>> definitions;
  private final @Nullable FiringRow row;
  private final List<TableAccess> accesses = new ArrayList<>();
  private LockMode implicitLock = LockMode.NONE;
  private @Nullable TableName missing;
  private int nextId;

  Binding(Catalog catalog, Dialect dialect) {
    this.catalog = catalog;
    this.dialect = dialect;
    budget = new Budget();
    definitions = new LinkedHashMap<>();
    row = null;
  }

  /** For one statement of a trigger that the outer binding's statement fires. */
  Binding(Binding outer, Dialect dialect, FiringRow row) {
    catalog = outer.catalog;
    this.dialect = dialect;
    budget = outer.budget;
    definitions = outer.definitions;
    this.row = row;
    implicitLock = outer.implicitLock;
  }

  /** Null outside a trigger. */
  @Nullable FiringRow row() {
    return row;
  }

  Catalog catalog() {
    return catalog;
  }

  Dialect dialect() {
    return dialect;
  }

  /** In a write, strict mode turns warnings such as a division by zero into errors. */
  void beginWrite(boolean ignore) {
    dialect = ignore ? dialect.lenient() : dialect.writing();
  }

  Budget budget() {
    return budget;
  }

  /** The table, the view, or the reason why the table's definition could not be read. */
  static Optional<Object> definition(Catalog catalog, TableName name) {
    return Optional.<Object>ofNullable(catalog.table(name))
        .or(() -> Optional.ofNullable(catalog.view(name)))
        .or(() -> Optional.ofNullable(catalog.unreadable().get(name)));
  }

  /** Looks the name up, and notes that the statement's meaning depends on the answer. */
  Optional<Object> find(TableName name) {
    return definitions.computeIfAbsent(name, unused -> definition(catalog, name));
  }

  /** The table or the view. */
  Object require(TableName name) {
    Object found = find(name).orElse(null);
    if (found instanceof String reason) {
      throw new NotModelled("the table " + name + ": " + reason);
    }
    if (found == null && isSystem(name.database())) {
      throw new NotModelled("the system table " + name);
    }
    if (found == null) {
      missing = name;
      throw new NotModelled("the table " + name + ", which the trace does not hold");
    }
    return found;
  }

  static boolean isSystem(String database) {
    return SYSTEM_DATABASES.contains(database.toLowerCase(Locale.ROOT));
  }

  Map<TableName, Optional<Object>> definitions() {
    return definitions;
  }

  /** The table that binding stopped at for want of it. */
  @Nullable TableName missing() {
    return missing;
  }

  int newId() {
    return nextId++;
  }

  /**
   * Sets how the tables are locked that no clause says anything of. In a trigger the outermost
   * statement has decided that, though MySQL lets the trigger's own lock less.
   */
  void lockImplicitly(LockMode mode) {
    if (row == null || (mode == LockMode.SOURCE_OF_WRITE && !dialect.isMariaDb())) {
      implicitLock = mode;
    }
  }

  TableAccess access(Table table, String alias, List<Index> allowedIndexes, boolean forced) {
    TableAccess access =
        new TableAccess(newId(), table, alias, allowedIndexes, forced, implicitLock);
    accesses.add(access);
    return access;
  }

  List<TableAccess> accesses() {
    return List.copyOf(accesses);
  }
}
