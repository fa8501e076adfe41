package dev.augur.cli.secret;

import dev.augur.cli.secret.CredentialNames.Role;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values that are credentials. A value is one by its column's name, by its table's, by
 * the name in its row of a name-and-value table, or by its key inside JSON, a URL or PHP's
 * serialization.
 */
final class SecretFinder {
  private static final int SHORTEST_KEY = 12;
  private static final int LONGEST_NAME = 100;
  private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+");
  private static final Pattern TELLS_NOTHING =
      Pattern.compile(
          "(?i)[\\s%]*|-?[\\d.]{1,3}|true|false|null|none|yes|no|\\[]|\\{}|a:0:\\{}"
              + "|\\d{4}-\\d\\d-\\d\\d( [\\d:.]+)?|<secret-\\d+>");
  private static final Pattern MEMBER_NAME =
      Pattern.compile(
          "(?<![\\w.-])([\\w.-]{2,100}+)[\"'\\]]?+(?:[;|]s:\\d++:|\\s?+(?:=>|[:=])\\s?+)");
  private static final Pattern MEMBER_VALUE =
      Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|([^\\s\"'&;,{}\\[\\]]++)");

  private final Set<NamedValue> found = new LinkedHashSet<>();
  private final Map<String, Role> roles = new HashMap<>();
  private final Map<List<String>, Boolean> tableColumns = new HashMap<>();
  private final Map<String, List<String>> columns = new HashMap<>();
  private final Set<Object> seen = new HashSet<>();

  /** The table and key of each row whose name says that its value is a credential. */
  private final Set<List<String>> secretRows = new HashSet<>();

  Set<NamedValue> found() {
    return found;
  }

  /** Comes before the witness's steps, which may name a row by its key alone. */
  void startingRows(Witness witness) {
    for (Database database : witness.trace().databases()) {
      for (Database.Table table : database.tables()) {
        columns.put(table.name(), table.columns());
        for (List<Cell> row : table.rows()) {
          if (seen.add(List.of(table.name(), row))) {
            List<NamedValue> values = NamedValue.of(table.columns(), row);
            if (row(table.name(), values)) {
              secretRows.add(key(table.name(), values.get(0)));
            }
          }
        }
      }
    }
  }

  void steps(Witness witness) {
    for (Witness.Step step : witness.steps()) {
      statement(step.sql(), step.response());
      if (step.recordedSql() != null || step.recorded() != null) {
        statement(step.recordedSql() == null ? step.sql() : step.recordedSql(), step.recorded());
      }
    }
  }

  void damage(DamagedRow damaged) {
    List<NamedValue> key = values(damaged.key()).compared();
    Stream.concat(
            Stream.ofNullable(damaged.raced()),
            damaged.serial().stream().flatMap(serial -> Stream.ofNullable(serial.cells())))
        .forEach(
            cells -> row(damaged.table(), joined(key, NamedValue.of(damaged.columns(), cells))));
  }

  void statement(String sql, @Nullable Response response) {
    if (!seen.add(List.of(sql, response == null ? "" : response))) {
      return;
    }
    StatementValues values = values(sql);
    row(values.table(), values.compared());
    values
        .inserted()
        .forEach(
            row ->
                row(
                    values.table(),
                    joined(row, values.inserted().size() == 1 ? values.compared() : List.of())));
    response(values, response);
  }

  private void response(StatementValues statement, @Nullable Response response) {
    if (response instanceof Response.Several several) {
      several.parts().forEach(part -> response(statement, part));
    } else if (response instanceof Response.Rows rows) {
      // Rows that do not give their own names have them from the WHERE.
      boolean named = rows.columns().stream().anyMatch(column -> role(column) == Role.NAME);
      boolean allSecret = !named && namesCredential(statement.table(), statement.compared());
      for (List<Cell> row : rows.rows()) {
        List<NamedValue> values = NamedValue.of(rows.columns(), row);
        row(statement.table(), values, allSecret || namesCredential(statement.table(), values));
      }
    }
  }

  private StatementValues values(String sql) {
    return new StatementValues(sql, table -> columns.getOrDefault(table, List.of()));
  }

  private boolean row(String table, List<NamedValue> values) {
    boolean isSecretRow = namesCredential(table, values);
    row(table, values, isSecretRow);
    return isSecretRow;
  }

  private void row(String table, List<NamedValue> values, boolean isSecretRow) {
    for (NamedValue value : values) {
      Role role = role(value.name());
      if (role == Role.CREDENTIAL || (isSecretRow && role == Role.VALUE) || isKeyOf(table, value)) {
        add(value);
      } else if (value.text().length() > 4 && seen.add(value.text())) {
        members(value.text());
      }
    }
  }

  private boolean namesCredential(String table, List<NamedValue> values) {
    for (NamedValue value : values) {
      String text = value.text();
      boolean isName =
          role(value.name()) == Role.NAME && text.length() <= LONGEST_NAME && !text.contains(" ");
      if ((isName && role(text) == Role.CREDENTIAL)
          || (!secretRows.isEmpty() && secretRows.contains(key(table, value)))) {
        return true;
      }
    }
    return false;
  }

  private boolean isKeyOf(String table, NamedValue value) {
    return value.text().length() >= SHORTEST_KEY
        && tableColumns.computeIfAbsent(
            List.of(table, value.name()),
            unused -> CredentialNames.isCredentialOfTable(table, value.name()));
  }

  /** Such as {@code "token": "x"} or {@code password=x}, inside a longer text. */
  void members(String text) {
    Matcher name = MEMBER_NAME.matcher(text);
    while (name.find()) {
      if (role(name.group(1)) == Role.CREDENTIAL) {
        Matcher value = MEMBER_VALUE.matcher(text).region(name.end(), text.length());
        if (value.lookingAt()) {
          int group = value.start(1) >= 0 ? 1 : value.start(2) >= 0 ? 2 : 3;
          add(new NamedValue(name.group(1), value.group(group), false));
          name.region(value.end(), text.length());
        }
      }
    }
  }

  private void add(NamedValue value) {
    String text = value.text();
    if (!TELLS_NOTHING.matcher(text).matches()
        && !(NUMBER.matcher(text).matches() && CredentialNames.countsOrRefers(value.name()))) {
      found.add(value);
    }
  }

  private Role role(String name) {
    return roles.computeIfAbsent(name, CredentialNames::role);
  }

  private static List<String> key(String table, NamedValue value) {
    return List.of(table, value.name().toLowerCase(Locale.ROOT), value.text());
  }

  private static List<NamedValue> joined(List<NamedValue> first, List<NamedValue> second) {
    List<NamedValue> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
