package dev.augur.replay.differential;

import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Units that branch on their responses and compute what they write. One alone races a copy of
 * itself.
 */
record Application(List<Program.Table> tables, List<Unit> units, IsolationLevel level) {
  /** A transaction, or a tagged request whose statements each commit. */
  record Unit(boolean atomic, List<Action> actions) {}

  /**
   * One statement, which is left out if it needs a variable that has no value.
   *
   * @param sql may hold {@code {x}} or {@code {x+3}}
   * @param into the variable that takes the first cell of the response, or empty
   * @param unless leaves it out, if it is not null and holds
   * @param guarded whether the unit gives up if it matches no row
   */
  record Action(String sql, String into, Threshold unless, boolean guarded) {
    @Override
    public String toString() {
      return (unless == null ? "" : "unless " + unless + ": ")
          + (into.isEmpty() ? "" : into + " <- ")
          + sql
          + (guarded ? " or give up" : "");
    }
  }

  record Threshold(String variable, boolean below, long bound) {
    @Override
    public String toString() {
      return variable + (below ? " < " : " >= ") + bound;
    }
  }

  /** One unit on its way. */
  static final class Progress {
    private static final Pattern USE = Pattern.compile("\\{(\\w)([+-]\\d+)?}");

    private final Unit unit;
    private final Map<String, Long> variables = new HashMap<>();

    /** The indexes of the actions that it has sent. */
    final List<Integer> path = new ArrayList<>();

    final List<String> sent = new ArrayList<>();
    final List<List<String>> responses = new ArrayList<>();
    private int next;

    Progress(Unit unit) {
      this.unit = unit;
    }

    /** Null after its last statement. */
    String pending() {
      for (; next < unit.actions.size(); next++) {
        String sql = spell(unit.actions.get(next));
        if (sql != null) {
          return sql;
        }
      }
      return unit.atomic && next == unit.actions.size() ? "COMMIT" : null;
    }

    boolean needsBegin() {
      return unit.atomic && sent.isEmpty();
    }

    /** Takes the response to the pending statement. False if the unit gives up. */
    boolean take(List<String> response) {
      sent.add(pending());
      responses.add(response);
      path.add(next);
      if (next++ == unit.actions.size()) {
        return true;
      }
      Action action = unit.actions.get(next - 1);
      if (!action.into.isEmpty() && !response.isEmpty() && !response.get(0).equals("null")) {
        variables.put(action.into, Long.parseLong(response.get(0)));
      }
      return !(action.guarded && response.equals(List.of("0")));
    }

    private String spell(Action action) {
      Threshold test = action.unless;
      if (test != null
          && (!variables.containsKey(test.variable)
              || (variables.get(test.variable) < test.bound) == test.below)) {
        return null;
      }
      Matcher uses = USE.matcher(action.sql);
      if (uses.results().anyMatch(use -> !variables.containsKey(use.group(1)))) {
        return null;
      }
      return uses.replaceAll(
          use ->
              String.valueOf(
                  variables.get(use.group(1))
                      + (use.group(2) == null ? 0 : Long.parseLong(use.group(2)))));
    }
  }

  /** The units that race. */
  List<Unit> racers() {
    return units.size() == 1 ? List.of(units.get(0), units.get(0)) : units;
  }

  @Override
  public String toString() {
    return level
        + " "
        + String.join("; ", new Program(tables, List.of()).setUp())
        + units.stream()
            .map(unit -> "\n  " + (unit.atomic ? "transaction " : "request ") + unit.actions)
            .collect(Collectors.joining());
  }
}
