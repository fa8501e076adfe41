package dev.augur.engine.ddl;

import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.schema.View;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.ErrorCodes;
import java.util.List;
import java.util.function.Consumer;

/** The statements about whole tables. A table whose new state cannot be read is marked as lost. */
final class TableStatements {
  private TableStatements() {}

  static void create(TokenCursor cursor, Edit edit, boolean replace) {
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    TableName name = edit.readName(cursor);
    Collation inherited = edit.catalog().databases().get(name.database());
    if (inherited == null) {
      throw Edit.unrecorded(name);
    }
    Table present = edit.catalog().table(name);
    if (edit.isTemporary() ? present != null && present.options().temporary() : edit.exists(name)) {
      if (ifAbsent) {
        return;
      } else if (!replace) {
        throw Edit.taken(name);
      }
      edit.drop(name);
    }
    try {
      TableDraft draft =
          cursor.is("LIKE") || cursor.is("(", "LIKE")
              ? like(cursor, edit, name)
              : defined(cursor, edit, name, inherited, List.of());
      draft.temporary = edit.isTemporary();
      Table table = draft.build();
      edit.set(edit.catalog().with(table), new SchemaChange.Created(table));
    } catch (NotModelled unknown) {
      edit.lose(name, unknown.reason());
    }
  }

  private static TableDraft like(TokenCursor cursor, Edit edit, TableName name) {
    cursor.accept("(");
    cursor.expect("LIKE");
    Table model = edit.existing(edit.readName(cursor));
    if (model == null) {
      throw new NotModelled("a copy of a table that is not modelled");
    }
    TableDraft draft = new TableDraft(model, cursor.dialect());
    draft.foreignKeys.clear();
    draft.triggers = List.of();
    draft.autoIncrement = 1;
    draft.rename(name);
    return draft;
  }

  private static TableDraft defined(
      TokenCursor cursor,
      Edit edit,
      TableName name,
      Collation inherited,
      List<Ddl.SelectedColumn> selected) {
    TableDraft draft = new TableDraft(name, inherited, cursor.dialect());
    boolean hasBody = cursor.is("(") && !cursor.is("(", "SELECT");
    List<TokenCursor> elements = hasBody ? cursor.group().split() : List.of();
    TableOptions.read(cursor, draft);
    if (elements.isEmpty() && selected.isEmpty()) {
      throw cursor.unexpected();
    }
    for (TokenCursor element : elements) {
      if (!KeyParser.read(element, draft, edit)) {
        draft.columns.add(ColumnParser.read(element, draft, edit));
      }
      element.expectEnd();
    }
    selected.forEach(column -> draft.columns.add(selectedColumn(column, draft)));
    return draft;
  }

  /** A column that is also declared keeps its definition, but takes its place from the query. */
  private static ColumnDraft selectedColumn(Ddl.SelectedColumn selected, TableDraft draft) {
    for (int at = 0; at < draft.columns.size(); at++) {
      if (draft.columns.get(at).name.equalsIgnoreCase(selected.name())) {
        return draft.columns.remove(at);
      }
    }
    ColumnDraft column = new ColumnDraft(selected.name());
    column.type = selected.type();
    column.defaultSql = selected.defaultSql();
    return column;
  }

  static Table temporary(TokenCursor cursor, Edit edit, List<Ddl.SelectedColumn> selected) {
    cursor.accept("IF", "NOT", "EXISTS");
    TableName name = edit.readName(cursor);
    Collation inherited = edit.catalog().databases().get(name.database());
    Table present = edit.catalog().table(name);
    if (inherited == null || (present != null && present.options().temporary())) {
      throw new NotModelled("a temporary table that exists already, or has no known database");
    }
    TableDraft draft = defined(cursor, edit, name, inherited, selected);
    draft.temporary = true;
    return draft.build();
  }

  static void alter(TokenCursor cursor, Edit edit, boolean ignore) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    TableName name = edit.readName(cursor);
    skipWait(cursor);
    if (ifPresent && !edit.exists(name)) {
      return;
    }
    if (edit.existing(name) == null
        && cursor.accept("RENAME")
        && !cursor.isAny("COLUMN", "INDEX", "KEY")) {
      cursor.acceptAny("TO", "AS");
      rename(edit, name, edit.readName(cursor));
      return;
    }
    change(
        edit,
        name,
        draft -> {
          if (ignore) {
            throw new NotModelled("ALTER IGNORE TABLE, which may delete rows");
          }
          new Alteration(draft, edit).apply(cursor.split());
        });
  }

  private static void change(Edit edit, TableName name, Consumer<TableDraft> change) {
    Table before = edit.existing(name);
    if (before != null) {
      try {
        TableDraft draft = new TableDraft(before, edit.catalog().dialect());
        change.accept(draft);
        ChildKeys.follow(
            edit, before.name(), edit.replace(before, draft).name(), draft.renamedColumns());
      } catch (NotModelled unknown) {
        edit.lose(name, unknown.reason());
      }
    }
  }

  private static void skipWait(TokenCursor cursor) {
    if (!cursor.accept("NOWAIT") && cursor.accept("WAIT")) {
      cursor.skip();
    }
  }

  static void createIndex(TokenCursor cursor, Edit edit, boolean replace) {
    String kind = cursor.is("INDEX") ? "" : cursor.word();
    cursor.expect("INDEX");
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    String name = cursor.name();
    KeyParser.skipAlgorithm(cursor);
    cursor.expect("ON");
    change(
        edit,
        edit.readName(cursor),
        draft -> {
          if (replace) {
            draft.dropIndex(name, true);
          }
          if (!ifAbsent || draft.index(name) == null) {
            draft.indexes.add(KeyParser.index(name, kind, cursor));
          }
        });
  }

  static void dropIndex(TokenCursor cursor, Edit edit) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    String name = cursor.name();
    cursor.expect("ON");
    change(edit, edit.readName(cursor), draft -> draft.dropIndex(name, ifPresent));
  }

  static void drop(TokenCursor cursor, Edit edit) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    do {
      TableName name = edit.readName(cursor);
      Table table = edit.catalog().table(name);
      if (edit.isTemporary() ? table != null && table.options().temporary() : edit.exists(name)) {
        edit.drop(name);
      } else if (!ifPresent) {
        throw edit.missing(ErrorCodes.UNKNOWN_TABLE, name);
      }
    } while (cursor.accept(","));
  }

  static void truncate(TokenCursor cursor, Edit edit) {
    cursor.accept("TABLE");
    Table table = edit.existing(edit.readName(cursor));
    if (table != null) {
      edit.set(edit.catalog(), new SchemaChange.Truncated(table));
    }
  }

  static void rename(TokenCursor cursor, Edit edit) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    do {
      TableName from = edit.readName(cursor);
      skipWait(cursor);
      cursor.expect("TO");
      TableName to = edit.readName(cursor);
      if (!ifPresent || edit.exists(from)) {
        rename(edit, from, to);
      }
    } while (cursor.accept(","));
  }

  private static void rename(Edit edit, TableName from, TableName to) {
    View view = edit.catalog().view(from);
    String reason = edit.catalog().unreadable().get(from);
    if (view != null) {
      edit.set(
          edit.catalog()
              .without(from)
              .with(
                  new View(
                      to,
                      view.columns(),
                      view.selectSql(),
                      view.defaultDatabase(),
                      view.checkOption(),
                      view.definition())));
    } else if (reason != null) {
      edit.drop(from);
      edit.lose(to, reason);
    } else {
      change(edit, from, draft -> draft.rename(to));
    }
  }
}
