package dev.augur.replay.sql;

import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token.Kind;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A recorded CREATE TABLE, rewritten to make an ordinary table in a scratch database.
 *
 * @param sql without the next auto-increment value, so that one table can serve many witnesses
 * @param generatedColumns in lower case
 * @param names all its words and names, in lower case
 * @param sequences those that its defaults draw from
 */
public record TableDefinition(
    String sql, Set<String> generatedColumns, Set<String> names, Set<String> sequences) {
  /** The other engines can keep their rows in another table, a file or another server. */
  private static final Set<String> LOCAL_ENGINES = Set.of("innodb", "myisam", "aria", "memory");

  public static TableDefinition of(
      ScratchNames scratch, String scratchDatabase, String name, String definition) {
    Code code = new Code(definition, false);
    int open = code.find(0, "(");
    int close = code.find(open + 1, ")");
    if (!code.is(0, "CREATE") || !code.is(1, "TABLE") || close >= code.size()) {
      throw code.refusal("is not a table's definition");
    }
    code.remove(0, open);
    StatementKinds.requireNoSideEffect(code, open);
    Set<String> sequences = SequenceDraws.confine(code, open, scratch);
    for (int at = open; at < code.size(); at++) {
      int sequence = SequenceDraws.nameAfter(code, at);
      if (sequence >= 0) {
        at = code.is(sequence + 1, ".") ? sequence + 2 : sequence;
      } else if (code.is(at, "REFERENCES")) {
        at = confineReference(code, at + 1, scratch);
      } else if (code.isAny(at, ".", "SELECT", "TABLE", "UNION")
          || (code.is(at, "VALUES") && !code.isAny(at + 1, "LESS", "IN"))) {
        throw code.refusal("defines a table from other objects");
      } else if (code.isAny(at, "DEFAULT", "AS", "CHECK")) {
        requireHarmlessCalls(code, at + 1);
      }
    }
    confineOptions(code, close + 1);
    return new TableDefinition(
        "CREATE TABLE " + scratchDatabase + "." + Quoting.name(name) + " " + code.render(),
        generatedColumns(code, open, close),
        code.names(),
        sequences);
  }

  /** A key to a live table would lock its rows, so a parent that was not recorded goes missing. */
  private static int confineReference(Code code, int at, ScratchNames scratch) {
    if (!code.isName(at) || !code.is(at + 1, ".")) {
      return at;
    }
    String database = scratch.of(code.name(at));
    code.replace(at, Quoting.name(database == null ? scratch.absent() : database));
    return at + 2;
  }

  private static void requireHarmlessCalls(Code code, int expression) {
    int open = code.is(expression, "(") ? expression : expression + 1;
    int end = code.is(open, "(") ? code.find(open + 1, ")") : expression;
    for (int at = expression; at < end; at++) {
      if (code.isName(at) && code.is(at + 1, "(")) {
        Calls.requireHarmless(code, at);
      }
    }
  }

  private static void confineOptions(Code code, int from) {
    for (int at = from; at < code.size(); at++) {
      int value = code.is(at + 1, "=") ? at + 2 : at + 1;
      if (code.is(at, "ENGINE") && !LOCAL_ENGINES.contains(code.lowerCase(value))) {
        throw code.refusal("uses the engine " + code.lowerCase(value));
      }
      if ((code.is(at, "AUTO_INCREMENT") && code.is(value, Kind.NUMBER))
          || (code.isAny(at, "TABLESPACE", "CONNECTION") && value < code.size())) {
        code.remove(at, value + 1);
      } else if (code.is(at, "DIRECTORY") && value < code.size()) {
        code.remove(at - 1, value + 1);
      }
    }
  }

  private static Set<String> generatedColumns(Code code, int open, int close) {
    Set<String> generated = new LinkedHashSet<>();
    for (int at = open + 1; at < close; at = code.find(at, ",", ")") + 1) {
      if (code.is(code.find(at, "AS", ",", ")"), "AS")) {
        generated.add(code.lowerCase(at));
      }
    }
    return generated;
  }
}
