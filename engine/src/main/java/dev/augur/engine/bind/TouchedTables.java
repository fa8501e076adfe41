package dev.augur.engine.bind;

import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.schema.View;
import dev.augur.engine.sql.Command;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds, from its tokens alone, the tables that an unmodelled statement might touch. Any name that
 * is a table's counts, and views, triggers and stored programs are followed into their own text.
 */
final class TouchedTables {
  private static final List<String> READING_VERBS =
      List.of("SELECT", "(", "DO", "SET", "VALUES", "TABLE", "CHECKSUM");
  private static final List<String> WRITING_VERBS =
      List.of("INSERT", "REPLACE", "UPDATE", "DELETE", "LOAD");
  private static final List<String> IDLE_VERBS = List.of("PREPARE", "DEALLOCATE", "DROP", "KILL");

  private static final List<String> BEFORE_TABLES =
      List.of("FROM", "INTO", "TABLE", "INSERT", "REPLACE", "UPDATE", "DELETE", "TRUNCATE", ";");

  private static final List<String> NAMED_LOCKS =
      List.of("GET_LOCK", "RELEASE_LOCK", "RELEASE_ALL_LOCKS");

  private final Binding binding;
  private final @Nullable String database;
  private final Set<TableName> reads = new TreeSet<>();
  private final Set<TableName> writes = new TreeSet<>();
  private final Set<List<Object>> followed = new HashSet<>();
  private boolean namesSystemTable;
  private boolean usesNamedLocks;
  private boolean any;

  TouchedTables(Binding binding, @Nullable String database) {
    this.binding = binding;
    this.database = database;
  }

  Command.Unmodelled unmodelled(String text, String reason, boolean bug) {
    List<Token> code = Lexer.code(text, true);
    if (code.isEmpty() || isAny(code.get(0), IDLE_VERBS)) {
      return new Command.Unmodelled(reason, List.of(), List.of(), false, false, bug);
    }
    int endOfTargets = endOfTargets(code);
    scan(code, database, endOfTargets);
    TableName missing = binding.missing();
    if (missing != null) {
      reads.add(missing);
      if (endOfTargets > 0 && writes.isEmpty()) {
        writes.add(missing);
      }
    }
    Token verb = code.get(0);
    boolean known =
        isAny(verb, READING_VERBS)
            || isAny(verb, WRITING_VERBS)
            || verb.is("WITH")
            || verb.is("CALL");
    any |= !known || (endOfTargets > 0 && writes.isEmpty() && !namesSystemTable);
    return new Command.Unmodelled(
        reason, List.copyOf(reads), List.copyOf(writes), any, usesNamedLocks, bug);
  }

  /** The tables that a statement writes are named before this token; 0 if it writes none. */
  private static int endOfTargets(List<Token> code) {
    if (code.stream().anyMatch(token -> token.is(";"))) {
      return code.size();
    }
    int depth = 0;
    boolean writing = false;
    for (int at = 0; at < code.size(); at++) {
      Token token = code.get(at);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && (at == 0 || !code.get(at - 1).is("."))) {
        if (token.is("SELECT") || (writing && isAny(token, List.of("SET", "WHERE", "VALUES")))) {
          return writing && !code.get(0).is("LOAD") ? at : writing ? code.size() : 0;
        }
        boolean call = at + 1 < code.size() && code.get(at + 1).is("(") && !token.is("UPDATE");
        writing |= isAny(token, WRITING_VERBS) && !call;
      }
    }
    return writing ? code.size() : 0;
  }

  private void scan(List<Token> code, @Nullable String current, int endOfTargets) {
    BitSet amongColumns = amongColumns(code);
    for (int at = 0; at < code.size(); at++) {
      Token token = code.get(at);
      any |= token.is("EXECUTE");
      usesNamedLocks |= isAny(token, NAMED_LOCKS);
      if (token.isName()) {
        boolean qualified = at > 1 && code.get(at - 1).is(".") && code.get(at - 2).isName();
        String owner = qualified ? code.get(at - 2).name() : current;
        int before = at - (qualified ? 3 : 1);
        boolean dotFollows = at + 1 < code.size() && code.get(at + 1).is(".");
        boolean procedure = before >= 0 && code.get(before).is("CALL") && !dotFollows;
        boolean function = at + 1 < code.size() && code.get(at + 1).is("(");
        if (owner == null) {
          any |= procedure;
        } else {
          TableName name = binding.catalog().name(owner, token.name());
          namesSystemTable |= Binding.isSystem(owner);
          boolean table = !amongColumns.get(at) && table(name, at < endOfTargets);
          if (procedure || (function && !table)) {
            routine(procedure ? Routine.Kind.PROCEDURE : Routine.Kind.FUNCTION, name, qualified);
          }
        }
      }
    }
  }

  /** The tokens of select lists and of WHERE clauses. A name there, like USER, is no table's. */
  private static BitSet amongColumns(List<Token> code) {
    BitSet among = new BitSet();
    Deque<Boolean> enclosing = new ArrayDeque<>();
    boolean inside = false;
    for (int at = 0; at < code.size(); at++) {
      Token token = code.get(at);
      if (token.is("(")) {
        enclosing.push(inside);
      } else if (token.is(")") && !enclosing.isEmpty()) {
        inside = enclosing.pop();
      } else if (at == 0 || !code.get(at - 1).is(".")) {
        inside =
            token.is("SELECT") || token.is("WHERE") || (inside && !isAny(token, BEFORE_TABLES));
      }
      among.set(at, inside);
    }
    return among;
  }

  /** Says whether there is such a table or view. */
  private boolean table(TableName name, boolean written) {
    Object definition = binding.find(name).orElse(null);
    if (definition instanceof View view) {
      follow(view.selectSql(), view.defaultDatabase(), written);
    } else if (definition != null) {
      reads.add(name);
      if (written && writes.add(name) && definition instanceof Table table) {
        table.triggers().forEach(trigger -> follow(trigger.bodySql(), name.database(), true));
      }
    }
    return definition != null;
  }

  /** A function that is not qualified and not in the catalog is one of the server's own. */
  private void routine(Routine.Kind kind, TableName name, boolean qualified) {
    Routine routine = binding.catalog().routine(kind, name);
    if (routine != null && !routine.definition().isBlank()) {
      follow(routine.definition(), name.database(), true);
    } else if (!Binding.isSystem(name.database())) {
      any |= routine != null || qualified || kind == Routine.Kind.PROCEDURE;
    }
  }

  private void follow(String sql, String current, boolean written) {
    if (followed.add(List.of(sql, current, written))) {
      List<Token> code = Lexer.code(sql, true);
      scan(code, current, written ? code.size() : 0);
    }
  }

  private static boolean isAny(Token token, List<String> words) {
    return words.stream().anyMatch(token::is);
  }
}
