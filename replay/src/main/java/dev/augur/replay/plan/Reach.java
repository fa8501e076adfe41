package dev.augur.replay.plan;

import dev.augur.replay.sql.Refusal;
import dev.augur.replay.sql.Rewriter;
import dev.augur.replay.sql.Rewriter.Confined;
import dev.augur.replay.sql.Rewriter.RowEvent;
import dev.augur.replay.sql.ScratchNames;
import dev.augur.replay.sql.TableDefinition;
import dev.augur.replay.sql.TriggerTiming;
import dev.augur.trace.Database;
import dev.augur.trace.Database.StoredObject;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The tables and views that some statements can reach: by name, through views, and along foreign
 * keys. Any word may be a table's name, so this may take too many, but never too few.
 */
final class Reach {
  private final List<Database> databases;
  private final ScratchNames names;
  private final Rewriter rewriter;
  private final Set<String> mentioned = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final Map<String, ReplayPlan.View> views = new LinkedHashMap<>();
  private final Map<String, Set<String>> children = new HashMap<>();

  /** The tables whose rows change with their parent's. */
  private final Set<String> followers = new HashSet<>();

  private final Set<String> definitionWords = new HashSet<>();

  Reach(List<Database> databases, ScratchNames names, Rewriter rewriter) {
    this.databases = databases;
    this.names = names;
    this.rewriter = rewriter;
    for (Database database : databases) {
      database.tables().forEach(this::noteParents);
    }
  }

  private void noteParents(Database.Table table) {
    List<Token> tokens = Lexer.code(table.definition(), true);
    for (int at = 0; at + 3 < tokens.size(); at++) {
      if (tokens.get(at).is("REFERENCES")) {
        Token parent = tokens.get(tokens.get(at + 2).is(".") ? at + 3 : at + 1);
        children
            .computeIfAbsent(lowerCase(parent.name()), key -> new HashSet<>())
            .add(lowerCase(table.name()));
      } else if (tokens.get(at).is("ON")
          && (tokens.get(at + 2).is("CASCADE") || tokens.get(at + 2).is("SET"))) {
        followers.add(lowerCase(table.name()));
      }
    }
  }

  void add(Confined statement) {
    Set<String> reached = new HashSet<>();
    addThroughViews(statement.names(), reached, new HashSet<>());
    mentioned.addAll(reached);
    if (statement.events().isEmpty()) {
      return;
    }
    refuseTriggers(reached, statement.events());
    written.addAll(reached);
    Set<String> seen = new HashSet<>(reached);
    Deque<String> changed = new ArrayDeque<>();
    if (!statement.events().equals(Set.of(RowEvent.INSERT))) {
      changed.addAll(reached);
    }
    while (!changed.isEmpty()) {
      for (String child : children.getOrDefault(changed.pop(), Set.of())) {
        mentioned.add(child);
        if (followers.contains(child) && seen.add(child)) {
          written.add(child);
          changed.add(child);
        }
      }
    }
  }

  private void addThroughViews(Set<String> words, Set<String> reached, Set<String> entered) {
    reached.addAll(words);
    for (int index = 0; index < databases.size(); index++) {
      String database = names.at(index);
      for (StoredObject object : databases.get(index).objects()) {
        String name = database + "." + Quoting.name(object.name());
        if (object.kind() == StoredObject.Kind.VIEW
            && words.contains(lowerCase(object.name()))
            && entered.add(name)) {
          Confined view = rewriter.view(database, object.name(), object.definition());
          addThroughViews(view.names(), reached, entered);
          views.putIfAbsent(name, new ReplayPlan.View(database, name, view.sql()));
          definitionWords.addAll(view.names());
        }
      }
    }
  }

  /** A cascade fires no trigger, so only the statement's own tables count. */
  private void refuseTriggers(Set<String> tables, Set<RowEvent> events) {
    for (Database database : databases) {
      for (StoredObject object : database.objects()) {
        if (object.kind() == StoredObject.Kind.TRIGGER) {
          TriggerTiming trigger = TriggerTiming.of(object.name(), object.definition());
          if (tables.contains(trigger.table()) && events.contains(trigger.event())) {
            throw new Refusal(
                "A statement may fire the trigger "
                    + trigger.name()
                    + ", and replay runs no stored program.");
          }
        }
      }
    }
  }

  List<ReplayPlan.View> views() {
    return List.copyOf(views.values());
  }

  /** Call it once, after the last {@link #add}. */
  List<ReplayPlan.Table> tables() {
    Set<String> needed = new HashSet<>(mentioned);
    children.forEach(
        (parent, itsChildren) -> {
          if (itsChildren.stream().anyMatch(written::contains)) {
            needed.add(parent);
          }
        });
    List<ReplayPlan.Table> tables = new ArrayList<>();
    for (int index = 0; index < databases.size(); index++) {
      for (Database.Table table : databases.get(index).tables()) {
        if (needed.contains(lowerCase(table.name()))) {
          tables.add(plan(names.at(index), table));
        }
      }
    }
    return tables;
  }

  private ReplayPlan.Table plan(String database, Database.Table table) {
    TableDefinition definition =
        TableDefinition.of(names, database, table.name(), table.definition());
    definitionWords.addAll(definition.names());
    String name = database + "." + Quoting.name(table.name());
    return new ReplayPlan.Table(
        database,
        name,
        definition.sql(),
        InsertSql.of(name, table, definition.generatedColumns()),
        written.contains(lowerCase(table.name())));
  }

  /** The words of the definitions that were planned. */
  Set<String> definitionWords() {
    return definitionWords;
  }

  static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
