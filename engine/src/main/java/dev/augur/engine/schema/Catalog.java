package dev.augur.engine.schema;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * Every database and what is defined in it. It is immutable and equal only to itself; a change
 * makes a new catalog that shares the rest.
 */
public final class Catalog {
  private final Dialect dialect;
  private final TreePMap<String, Collation> databases;
  private final TreePMap<TableName, Table> tables;
  private final TreePMap<TableName, View> views;
  private final List<Routine> routines;
  private final TreePMap<TableName, String> unreadable;
  private volatile @Nullable Map<TableName, List<ForeignKey>> byParent;

  /** A catalog without databases. */
  public Catalog(Dialect dialect) {
    this(
        dialect, TreePMap.empty(), TreePMap.empty(), TreePMap.empty(), List.of(), TreePMap.empty());
  }

  private Catalog(
      Dialect dialect,
      TreePMap<String, Collation> databases,
      TreePMap<TableName, Table> tables,
      TreePMap<TableName, View> views,
      List<Routine> routines,
      TreePMap<TableName, String> unreadable) {
    this.dialect = dialect;
    this.databases = databases;
    this.tables = tables;
    this.views = views;
    this.routines = routines;
    this.unreadable = unreadable;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** The name as the server keeps it under its {@code lower_case_table_names}. */
  public TableName name(String database, String name) {
    return new TableName(dialect.foldName(database), dialect.foldName(name));
  }

  /** Each database's default collation, by its name. */
  public Map<String, Collation> databases() {
    return databases;
  }

  public Collection<Table> tables() {
    return tables.values();
  }

  public @Nullable Table table(TableName name) {
    return tables.get(name);
  }

  public @Nullable Table table(String database, String name) {
    return table(name(database, name));
  }

  public Collection<View> views() {
    return views.values();
  }

  public @Nullable View view(TableName name) {
    return views.get(name);
  }

  public List<Routine> routines() {
    return routines;
  }

  public @Nullable Routine routine(Routine.Kind kind, TableName name) {
    for (Routine routine : routines) {
      if (routine.kind() == kind
          && routine.name().database().equals(name.database())
          && routine.name().name().equalsIgnoreCase(name.name())) {
        return routine;
      }
    }
    return null;
  }

  /**
   * The tables and views that exist but whose definitions are not modelled, each with the reason.
   */
  public Map<TableName, String> unreadable() {
    return unreadable;
  }

  /** The foreign keys whose parent is the table. */
  public List<ForeignKey> referencing(TableName parent) {
    Map<TableName, List<ForeignKey>> known = byParent;
    if (known == null) {
      known =
          tables().stream()
              .flatMap(table -> table.foreignKeys().stream())
              .collect(Collectors.groupingBy(ForeignKey::parent, Collectors.toUnmodifiableList()));
      byParent = known;
    }
    return known.getOrDefault(parent, List.of());
  }

  public Catalog withDatabase(String name, Collation collation) {
    return new Catalog(
        dialect,
        databases.plus(dialect.foldName(name), collation),
        tables,
        views,
        routines,
        unreadable);
  }

  /** Drops the database and everything in it. */
  public Catalog withoutDatabase(String name) {
    String database = dialect.foldName(name);
    return new Catalog(
        dialect,
        databases.minus(database),
        outside(tables, database),
        outside(views, database),
        routines.stream().filter(routine -> !routine.name().database().equals(database)).toList(),
        outside(unreadable, database));
  }

  private static <T> TreePMap<TableName, T> outside(
      TreePMap<TableName, T> objects, String database) {
    return objects.minusAll(
        objects.keySet().stream().filter(name -> name.database().equals(database)).toList());
  }

  /** Adds the table, in place of any of its name. */
  public Catalog with(Table table) {
    TableName name = table.name();
    return new Catalog(
        dialect,
        databases,
        tables.plus(name, table),
        views.minus(name),
        routines,
        unreadable.minus(name));
  }

  public Catalog with(View view) {
    return new Catalog(
        dialect,
        databases,
        tables,
        views.plus(view.name(), view),
        routines,
        unreadable.minus(view.name()));
  }

  public Catalog with(Routine routine) {
    List<Routine> all = new ArrayList<>(without(routine.kind(), routine.name()).routines);
    all.add(routine);
    return new Catalog(dialect, databases, tables, views, List.copyOf(all), unreadable);
  }

  public Catalog withUnreadable(TableName name, String reason) {
    return new Catalog(
        dialect,
        databases,
        tables.minus(name),
        views.minus(name),
        routines,
        unreadable.plus(name, reason));
  }

  /** Drops the table or view. */
  public Catalog without(TableName name) {
    return new Catalog(
        dialect,
        databases,
        tables.minus(name),
        views.minus(name),
        routines,
        unreadable.minus(name));
  }

  public Catalog without(Routine.Kind kind, TableName name) {
    List<Routine> rest = new ArrayList<>(routines);
    rest.remove(routine(kind, name));
    return new Catalog(dialect, databases, tables, views, List.copyOf(rest), unreadable);
  }
}
