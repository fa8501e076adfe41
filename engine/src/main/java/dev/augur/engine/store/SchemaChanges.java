package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.ddl.SchemaChange;
import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.text.Lexer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Runs one statement that changes the schema. Either all its effects happen, or none. */
final class SchemaChanges {
  private final Store store;
  private final Session session;
  private final Call call;
  private final Set<TableName> redefined = new LinkedHashSet<>();

  /** The shared tables that have changed so far. A dropped one has no value. */
  private final Map<TableName, @Nullable StoredTable> shared = new LinkedHashMap<>();

  private TemporaryTables temporary = TemporaryTables.NONE;

  SchemaChanges(Store store, Session session, Call call) {
    this.store = store;
    this.session = session;
    this.call = call;
  }

  Outcome apply(Command.SchemaStatement statement, boolean waits) {
    SchemaChange change;
    try {
      Dialect dialect = session.settings().dialect();
      change = Ddl.apply(session.catalog(), statement.database(), statement.sql(), dialect);
    } catch (SqlError error) {
      boolean commits =
          Lexer.code(statement.sql(), true).stream()
              .limit(2)
              .noneMatch(word -> word.is("TEMPORARY"));
      return failed(error, commits && session.end(true));
    }
    if (waits) {
      change.effects().forEach(this::awaitMetadataLock);
    }
    boolean committed = !change.temporary() && session.end(true);
    temporary = session.temporary();
    try {
      change.effects().forEach(this::follow);
    } catch (SqlError error) {
      return failed(error, committed);
    }
    Catalog catalog = change.temporary() ? store.committed().catalog() : withoutTemporary(change);
    if (catalog != store.committed().catalog() || !shared.isEmpty()) {
      List<StoredTable> added = new ArrayList<>();
      for (StoredTable table : shared.values()) {
        if (table != null) {
          added.add(table);
        }
      }
      store.redefine(store.committed().redefined(catalog, shared.keySet(), added));
    }
    session.setTemporary(temporary);
    return new Outcome(Result.OK, List.of(), List.of(), committed, List.copyOf(redefined));
  }

  private static Outcome failed(SqlError error, boolean committed) {
    return Outcome.of(new Result.Failed(error.code(), error.getMessage()), committed);
  }

  private void awaitMetadataLock(SchemaChange.Effect effect) {
    Table table = null;
    if (effect instanceof SchemaChange.Dropped dropped) {
      table = session.catalog().table(dropped.name());
    } else if (effect instanceof SchemaChange.Truncated truncated) {
      table = truncated.table();
    } else if (effect instanceof SchemaChange.Altered altered) {
      table = altered.before();
    }
    if (table != null) {
      TableLocks.awaitWhole(store, session, table, true);
    }
  }

  private void follow(SchemaChange.Effect effect) {
    Dialect dialect = store.committed().catalog().dialect();
    if (effect instanceof SchemaChange.Created created) {
      Table table = created.table();
      table = table.options().temporary() ? call.serverValues().temporaryTable(table) : table;
      put(StoredTable.empty(new Definition(table, dialect), table.options().autoIncrement()));
    } else if (effect instanceof SchemaChange.Dropped dropped) {
      remove(dropped.name(), dropped.temporary());
    } else if (effect instanceof SchemaChange.Truncated truncated) {
      put(StoredTable.empty(find(truncated.table()).definition(), 1));
    } else if (effect instanceof SchemaChange.Altered altered) {
      StoredTable before = find(altered.before());
      remove(altered.before().name(), altered.before().options().temporary());
      RunningStatement statement =
          new RunningStatement(store, session, store.begin(true, false), call, false);
      Evaluator evaluator =
          new SessionEnvironment(statement, SessionMemory.of(session.settings())).evaluator();
      put(new TableRebuild(altered, before, evaluator, session.settings().dialect()).run());
    } else if (effect instanceof SchemaChange.Lost lost) {
      remove(lost.name(), temporary.find(lost.name()) != null);
    }
  }

  private StoredTable find(Table table) {
    TableName name = table.name();
    return requireNonNull(
        table.options().temporary()
            ? temporary.find(name)
            : shared.getOrDefault(name, store.committed().find(name)));
  }

  private void put(StoredTable table) {
    redefined.add(table.table().name());
    if (table.table().options().temporary()) {
      temporary = temporary.with(table);
    } else {
      shared.put(table.table().name(), table);
    }
  }

  private void remove(TableName name, boolean isTemporary) {
    redefined.add(name);
    if (isTemporary) {
      temporary = temporary.without(name);
    } else {
      shared.put(name, null);
    }
  }

  /** The new catalog as other sessions see it. */
  private Catalog withoutTemporary(SchemaChange change) {
    Set<TableName> names = new TreeSet<>(session.temporary().names());
    names.addAll(temporary.names());
    Catalog catalog = change.catalog();
    for (TableName name : names) {
      StoredTable hidden = shared.getOrDefault(name, store.committed().find(name));
      catalog = hidden == null ? catalog.without(name) : catalog.with(hidden.table());
    }
    return catalog;
  }
}
