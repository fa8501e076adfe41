package dev.augur.replay.plan;

import dev.augur.replay.sql.ProgramDefinition;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The tables and views that some statements can reach: by name, through views and stored programs,
 * and along foreign keys. Any word may be a table's name, so this may take too many, but never too
 * few.
 */
final class Reach {
  /** A witness does not say where its sequences stood. This is past most keys, and fits an INT. */
  private static final long FIRST_DRAWN = 1_000_000_000;

  private final List<Database> databases;
  private final ScratchNames names;
  private final Rewriter rewriter;
  private final Set<String> mentioned = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final Map<String, ReplayPlan.View> views = new LinkedHashMap<>();
  private final Map<String, ReplayPlan.Program> functions = new LinkedHashMap<>();
  private final Map<String, ReplayPlan.Program> triggers = new HashMap<>();
  private final Set<String> sequences = new LinkedHashSet<>();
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
    addCalls(statement);
    if (statement.events().isEmpty()) {
      return;
    }
    addTriggers(reached, statement.events());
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
          addCalls(view);
        }
      }
    }
  }

  private void addCalls(Confined statement) {
    sequences.addAll(statement.sequences());
    forEach(
        StoredObject.Kind.FUNCTION,
        (database, function) -> {
          if (statement.functions().contains(lowerCase(function.name()))) {
            addProgram(
                functions,
                database,
                function,
                ProgramDefinition.function(
                    database, function.name(), function.definition(), rewriter));
          }
        });
  }

  /** A cascade fires no trigger, so only the statement's own tables count. */
  private void addTriggers(Set<String> tables, Set<RowEvent> events) {
    forEach(
        StoredObject.Kind.TRIGGER,
        (database, trigger) -> {
          TriggerTiming timing = TriggerTiming.of(trigger.name(), trigger.definition());
          if (tables.contains(lowerCase(timing.table())) && events.contains(timing.event())) {
            addProgram(
                triggers,
                database,
                trigger,
                ProgramDefinition.trigger(
                    database, trigger.name(), trigger.definition(), rewriter));
          }
        });
  }

  private void addProgram(
      Map<String, ReplayPlan.Program> known,
      String database,
      StoredObject object,
      ProgramDefinition.Rewritten program) {
    ReplayPlan.Program planned = new ReplayPlan.Program(database, program.create(), program.drop());
    if (known.putIfAbsent(database + "." + object.name(), planned) == null) {
      for (Confined part : program.parts()) {
        definitionWords.addAll(part.names());
        add(part);
      }
    }
  }

  private void forEach(StoredObject.Kind kind, BiConsumer<String, StoredObject> action) {
    for (int index = 0; index < databases.size(); index++) {
      for (StoredObject object : databases.get(index).objects()) {
        if (object.kind() == kind) {
          action.accept(names.at(index), object);
        }
      }
    }
  }

  /** The functions, and then the triggers in the recorded order, in which they fire. */
  List<ReplayPlan.Program> programs() {
    List<ReplayPlan.Program> programs = new ArrayList<>(functions.values());
    forEach(
        StoredObject.Kind.TRIGGER,
        (database, trigger) -> {
          ReplayPlan.Program reached = triggers.get(database + "." + trigger.name());
          if (reached != null) {
            programs.add(reached);
          }
        });
    return programs;
  }

  /** Each in every database, as a name alone does not say which. Call it after {@link #tables}. */
  List<String> sequences() {
    List<String> creates = new ArrayList<>();
    for (int index = 0; index < databases.size(); index++) {
      for (String sequence : sequences) {
        creates.add(
            "CREATE SEQUENCE IF NOT EXISTS %s.%s START WITH %d"
                .formatted(names.at(index), Quoting.name(sequence), FIRST_DRAWN));
      }
    }
    return creates;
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
        if (needed.contains(lowerCase(table.name())) && !isSequence(table)) {
          tables.add(plan(names.at(index), table));
        }
      }
    }
    return tables;
  }

  /** A snapshot shows a sequence as a table. */
  private static boolean isSequence(Database.Table table) {
    return table.definition().contains(" SEQUENCE=1");
  }

  private ReplayPlan.Table plan(String database, Database.Table table) {
    TableDefinition definition =
        TableDefinition.of(names, database, table.name(), table.definition());
    definitionWords.addAll(definition.names());
    sequences.addAll(definition.sequences());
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
