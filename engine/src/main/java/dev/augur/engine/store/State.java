package dev.augur.engine.store;

import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.evaluate.RowVisitor;
import dev.augur.engine.evaluate.Scan;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import dev.augur.trace.Database;
import dev.augur.trace.Server;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A schema and its rows at one moment. Immutable and thread-safe; states that descend from one
 * share all that they have in common, so it is cheap to keep one for every commit.
 */
public final class State {
  private final Catalog catalog;
  private final StoredTables tables;
  private final long hash;

  private final Shared shared;

  /**
   * What all descendants of an initial state have in common, as it is outside any transaction.
   *
   * @param sequences by name for those of the snapshot, and by definition for later ones
   * @param sequenceTables the snapshot's sequences as it holds them, by database
   */
  private record Shared(
      AtomicBoolean keysSealed,
      Map<Object, Sequence> sequences,
      Map<String, List<Database.Table>> sequenceTables) {}

  private State(Catalog catalog, StoredTables tables, long hash, Shared shared) {
    this.catalog = catalog;
    this.tables = tables;
    this.hash = hash;
    this.shared = shared;
  }

  /** The state at the start of a trace. A table's rows are decoded when it is first used. */
  public static State of(Server server, List<Database> databases) {
    Catalog catalog = Ddl.catalog(server, databases);
    StoredTables tables = new StoredTables();
    Map<Object, Sequence> sequences = new ConcurrentHashMap<>();
    Map<String, List<Database.Table>> sequenceTables = new HashMap<>();
    for (Database database : databases) {
      for (Database.Table recorded : database.tables()) {
        Table table = catalog.table(database.name(), recorded.name());
        if (table != null) {
          tables = tables.with(table.name(), InitialRows.load(table, catalog.dialect(), recorded));
        }
        Sequence sequence = Sequence.of(recorded);
        if (sequence != null) {
          sequences.put(catalog.name(database.name(), recorded.name()), sequence);
          sequenceTables
              .computeIfAbsent(database.name(), unused -> new ArrayList<>())
              .add(recorded);
        }
      }
    }
    return new State(
        catalog, tables, 0, new Shared(new AtomicBoolean(), sequences, sequenceTables));
  }

  public Catalog catalog() {
    return catalog;
  }

  /** In the order of the clustered index. */
  public Iterable<Row> rows(TableName table) {
    return stored(table).rows();
  }

  public int rowCount(TableName table) {
    return stored(table).rows().size();
  }

  public @Nullable Row row(TableName table, Value[] key) {
    return stored(table).rows().get(key);
  }

  /** The rows just before and after the place that a row has, or would have, in an index. */
  public List<Row> neighbours(TableName table, Index index, Row row) {
    TableRows rows = stored(table).rows();
    KeyOrder order = rows.layout().order(index);
    Value[] entry = order.entry(row);
    return Stream.of(
            rows.rowBeside(order, Cut.before(entry), true),
            rows.rowBeside(order, Cut.after(entry), false))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The first row with these values in columns that begin an index, as a foreign key's do. */
  public @Nullable Row firstWith(TableName table, List<Integer> columns, Value[] values) {
    TableRows rows = stored(table).rows();
    KeyOrder order = rows.layout().startingWith(columns);
    Row row = order == null ? null : rows.rowBeside(order, Cut.before(values), false);
    return order != null && row != null && order.compare(Cut.after(values), order.entry(row)) > 0
        ? row
        : null;
  }

  /** Visits the matching rows of a scan as a plain read of this state would. */
  public void scan(Scan scan, RowVisitor visitor) {
    PlainScan.run(stored(scan.access().table().name()).rows(), scan, visitor);
  }

  /** The state after the changes, which are applied by key and not checked. */
  public State with(List<Change> changes) {
    State state = this;
    for (Change change : changes) {
      StoredTable table = state.stored(change.table().name());
      state = state.with(table.with(table.rows().replace(change.before(), change.after())));
    }
    return state;
  }

  /**
   * The changes that lead from this state to a relative with the same schema, table by table in
   * order of their names. Rows that differ only in their writer are left out. It takes time for
   * each table and each difference, but not for rows that the two share.
   */
  public List<Change> changesTo(State other) {
    List<Change> changes = new ArrayList<>();
    for (Table table : catalog.tables()) {
      TableRows before = stored(table.name()).rows();
      TableRows after = other.stored(table.name()).rows();
      if (before != after) {
        before.compare(
            after,
            (old, now) -> {
              if (old == null || now == null || !Arrays.equals(old.values(), now.values())) {
                changes.add(new Change(table, old, now));
              }
            });
      }
    }
    return changes;
  }

  /** Whether a relative holds the same values, whoever wrote them. Exact, and quick if not. */
  public boolean sameRows(State other) {
    return this == other
        || (hash == other.hash && catalog == other.catalog && changesTo(other).isEmpty());
  }

  /** Equal for relatives with {@link #sameRows}. It is kept up to date, and so costs nothing. */
  public long contentHash() {
    return hash;
  }

  /** The state as a trace holds it, with only the rows that the function picks. */
  public List<Database> toDatabases(Function<Table, Iterable<Row>> keep) {
    List<Database> databases = new ArrayList<>();
    for (Database saved : InitialRows.save(this, keep)) {
      List<Database.Table> all = new ArrayList<>(saved.tables());
      all.addAll(shared.sequenceTables.getOrDefault(saved.name(), List.of()));
      databases.add(new Database(saved.name(), saved.collation(), all, saved.objects()));
    }
    return databases;
  }

  /**
   * Declares, for all relatives of this state, that the recording has been run. Keys generated from
   * now on lie above all of its keys, and do not depend on what else has run.
   */
  public void sealKeys() {
    shared.keysSealed.set(true);
  }

  boolean keysAreSealed() {
    return shared.keysSealed.get();
  }

  Sequence sequence(TableName name) {
    Routine created = catalog.routine(Routine.Kind.SEQUENCE, name);
    Sequence sequence =
        created == null
            ? shared.sequences.get(name)
            : shared.sequences.computeIfAbsent(created, unused -> Sequence.of(created));
    if (sequence == null) {
      throw new NotModelled("the sequence " + name + ", which the trace does not hold");
    }
    return sequence;
  }

  @Nullable StoredTable find(TableName name) {
    return tables.find(name);
  }

  StoredTable stored(TableName name) {
    StoredTable table = find(name);
    if (table == null) {
      throw new NotModelled("the table " + name + ", which does not exist at this point");
    }
    return table;
  }

  State with(StoredTable table) {
    TableName name = table.table().name();
    long change = table.rows().contentHash() - stored(name).rows().contentHash();
    return new State(catalog, tables.with(name, table), hash + change, shared);
  }

  State redefined(Catalog newCatalog, Collection<TableName> removed, List<StoredTable> added) {
    StoredTables rest = tables;
    for (TableName name : removed) {
      rest = rest.with(name, null);
    }
    for (StoredTable table : added) {
      rest = rest.with(table.table().name(), table);
    }
    return new State(newCatalog, rest, hash + 1, shared);
  }
}
