package dev.augur.engine.ddl;

import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.schema.View;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Views, triggers, routines and sequences. Their bodies are kept as text. */
final class StoredObjects {
  private static final String[] KINDS = {
    "VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT", "AGGREGATE", "PACKAGE"
  };
  private static final Pattern CHECK_OPTION =
      Pattern.compile("(?i) WITH (?:CASCADED |LOCAL )?CHECK OPTION$");

  private StoredObjects() {}

  /** Skips ALGORITHM, DEFINER and SQL SECURITY. */
  static void skipCharacteristics(TokenCursor cursor) {
    if (cursor.isAny("ALGORITHM", "DEFINER", "SQL")) {
      while (!cursor.isAny(KINDS)) {
        cursor.next();
      }
    }
  }

  static void create(TokenCursor cursor, Edit edit, boolean replace, String sql) {
    cursor.accept("AGGREGATE");
    String kind = kind(cursor);
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    TableName name = edit.readName(cursor);
    if (kind.equals("TRIGGER")) {
      trigger(cursor, edit, name, ifAbsent, sql);
    } else if (!kind.equals("VIEW")) {
      Routine routine = new Routine(Routine.Kind.valueOf(kind), name, sql);
      if (!ifAbsent || edit.catalog().routine(routine.kind(), name) == null) {
        edit.set(edit.catalog().with(routine));
      }
    } else if (replace || !edit.exists(name)) {
      List<String> columns = cursor.is("(") ? cursor.names() : List.of();
      cursor.expect("AS");
      Matcher option = CHECK_OPTION.matcher(cursor.rest());
      boolean checked = option.find();
      edit.set(
          edit.catalog()
              .with(
                  new View(
                      name,
                      columns,
                      option.replaceFirst(""),
                      edit.currentDatabase(name.database()),
                      checked,
                      sql)));
    } else if (!ifAbsent) {
      throw Edit.taken(name);
    }
  }

  private static String kind(TokenCursor cursor) {
    if (!cursor.isAny("VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT", "SEQUENCE")) {
      throw cursor.unexpected();
    }
    return cursor.word();
  }

  private static void trigger(
      TokenCursor cursor, Edit edit, TableName name, boolean ifAbsent, String sql) {
    boolean before = cursor.word().equals("BEFORE");
    List<Trigger.Event> events = new ArrayList<>();
    while (!cursor.accept("ON")) {
      if (cursor.is("OF")) {
        throw new NotModelled("a trigger on some of a table's columns");
      }
      Token word = cursor.next();
      Arrays.stream(Trigger.Event.values())
          .filter(event -> word.is(event.name()))
          .forEach(events::add);
    }
    TableName tableName = edit.readName(cursor, name.database());
    cursor.expect("FOR", "EACH", "ROW");
    boolean precedes = cursor.is("PRECEDES");
    String neighbour = cursor.acceptAny("FOLLOWS", "PRECEDES") ? cursor.name() : "";
    String body = cursor.rest();
    if (ifAbsent && owner(edit, name) != null) {
      return;
    }
    dropTrigger(edit, name);
    Table table = edit.existing(tableName);
    if (table != null) {
      List<Trigger> triggers = new ArrayList<>(table.triggers());
      int place = triggers.stream().map(Trigger::name).toList().indexOf(neighbour);
      triggers.addAll(
          place < 0 ? triggers.size() : precedes ? place : place + 1,
          events.stream()
              .map(event -> new Trigger(name.name(), before, event, body, sql))
              .toList());
      setTriggers(edit, table, triggers);
    }
  }

  static void drop(TokenCursor cursor, Edit edit) {
    String kind = kind(cursor);
    cursor.accept("IF", "EXISTS");
    do {
      TableName name = edit.readName(cursor);
      if (kind.equals("TRIGGER")) {
        dropTrigger(edit, name);
      } else {
        edit.set(edit.catalog().without(Routine.Kind.valueOf(kind), name));
      }
    } while (cursor.accept(","));
  }

  private static @Nullable Table owner(Edit edit, TableName trigger) {
    return edit.catalog().tables().stream()
        .filter(
            table ->
                table.name().database().equals(trigger.database())
                    && table.triggers().stream()
                        .anyMatch(each -> each.name().equals(trigger.name())))
        .findFirst()
        .orElse(null);
  }

  private static void dropTrigger(Edit edit, TableName name) {
    Table table = owner(edit, name);
    if (table != null) {
      setTriggers(
          edit,
          table,
          table.triggers().stream()
              .filter(trigger -> !trigger.name().equals(name.name()))
              .toList());
    }
  }

  private static void setTriggers(Edit edit, Table table, List<Trigger> triggers) {
    TableDraft draft = new TableDraft(table, edit.catalog().dialect());
    draft.triggers = triggers;
    edit.replace(table, draft);
  }
}
