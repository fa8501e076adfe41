package dev.augur.cli.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.augur.cli.text.ShortSql;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Pairs the literals of a statement with the columns that they are stored in or compared with. */
final class StatementValues {
  private static final Set<String> COMPARISONS =
      Set.of("=", ":=", "<=>", "<>", "!=", "<", ">", "<=", ">=", "like", "in", "regexp");
  private static final Set<String> ENDS =
      Set.of(
          ",",
          "and",
          "or",
          "where",
          "from",
          "order",
          "group",
          "having",
          "limit",
          "on",
          "set",
          "join",
          "union",
          "returning");

  private final List<Token> tokens;
  private final String table;
  private final List<NamedValue> compared = new ArrayList<>();
  private final List<List<NamedValue>> inserted = new ArrayList<>();

  /**
   * @param columnsOf a table's columns, for an INSERT that names none
   */
  StatementValues(String sql, Function<String, List<String>> columnsOf) {
    tokens = Lexer.code(sql, true);
    int first = ShortSql.firstTable(tokens);
    table = first < 0 ? "" : name(first);
    if (first >= 0 && (word(0).equals("insert") || word(0).equals("replace"))) {
      insert(first + 1, columnsOf.apply(table));
    }
    for (int at = 0; at < tokens.size(); at++) {
      pair(at);
    }
  }

  /** The first that it names, or nothing. */
  String table() {
    return table;
  }

  /** The values of its conditions and assignments. */
  List<NamedValue> compared() {
    return compared;
  }

  List<List<NamedValue>> inserted() {
    return inserted;
  }

  private void pair(int at) {
    Token token = tokens.get(at);
    if (COMPARISONS.contains(word(at))) {
      int left = at - 1;
      while (word(left).equals(")") || word(left).equals("not")) {
        left--;
      }
      int right = word(at + 2).equals(".") ? at + 3 : at + 1;
      if (isName(left)) {
        expression(at + 1, name(left), compared);
      } else if (left >= 0 && isName(right)) {
        literal(tokens.get(left), name(right), compared);
      }
    } else if (word(at + 1).equals("as") && isName(at + 2)) {
      literal(token, name(at + 2), compared);
    } else if (token.kind() == Token.Kind.STRING
        && token.sql().startsWith("$.", token.start() + 1)) {
      // JSON_SET(data, '$.token', 'x'), or data->>'$.token' = 'x'.
      expression(word(at + 1).equals(")") ? at + 3 : at + 2, token.unquoted(true), compared);
    }
  }

  private void insert(int start, List<String> all) {
    List<String> columns = new ArrayList<>();
    int at = start;
    if (word(at).equals("(")) {
      for (at++; at < tokens.size() && !word(at).equals(")"); at++) {
        if (isName(at)) {
          columns.add(name(at));
        }
      }
      at++;
    }
    List<String> names = columns.isEmpty() ? all : columns;
    if (word(at).equals("select")) {
      row(at, names);
    } else if (word(at).startsWith("value")) {
      while (word(at + 1).equals("(")) {
        at = row(at + 1, names) + 1;
      }
    }
  }

  /** Reads the items after {@code opening}, and returns where they end. */
  private int row(int opening, List<String> columns) {
    List<NamedValue> row = new ArrayList<>();
    int at = opening;
    int column = 0;
    do {
      at = expression(at + 1, column < columns.size() ? columns.get(column++) : "", row);
    } while (word(at).equals(","));
    inserted.add(row);
    return at;
  }

  /** Takes every literal, as both of {@code SHA2(CONCAT('salt', 'pw'), 256)}, but a subquery's. */
  private int expression(int start, String column, List<NamedValue> values) {
    int depth = 0;
    boolean inSubquery = false;
    int at = start;
    for (; at < tokens.size(); at++) {
      String word = word(at);
      if (depth == 0
          && (word.equals(")")
              || ENDS.contains(word)
              || (word.equals("when") && !word(start).equals("case")))) {
        break;
      }
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      inSubquery = depth > 0 && (inSubquery || word.equals("select"));
      if (!inSubquery) {
        literal(tokens.get(at), column, values);
      }
    }
    return at;
  }

  private static void literal(Token token, String column, List<NamedValue> values) {
    if (token.kind() == Token.Kind.STRING) {
      values.add(new NamedValue(column, token.unquoted(true), false));
    } else if (token.kind() == Token.Kind.NUMBER) {
      values.add(new NamedValue(column, token.text(), false));
    } else if (token.kind() == Token.Kind.HEX) {
      String digits = token.text().substring(2).replace("'", "");
      if (digits.length() % 2 == 0 && digits.chars().allMatch(HexFormat::isHexDigit)) {
        String bytes = new String(HexFormat.of().parseHex(digits), ISO_8859_1);
        values.add(new NamedValue(column, bytes, true));
      }
    }
  }

  /** A keyword or a symbol in lower case; otherwise nothing. */
  private String word(int at) {
    if (at < 0 || at >= tokens.size()) {
      return "";
    }
    Token token = tokens.get(at);
    boolean isWord = token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.SYMBOL;
    return isWord ? token.text().toLowerCase(Locale.ROOT) : "";
  }

  private boolean isName(int at) {
    return at >= 0
        && at < tokens.size()
        && (tokens.get(at).isName() || tokens.get(at).kind() == Token.Kind.VARIABLE);
  }

  private String name(int at) {
    Token token = tokens.get(at);
    return token.isName() ? token.name() : token.text();
  }
}
