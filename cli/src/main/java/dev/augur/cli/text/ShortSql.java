package dev.augur.cli.text;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Folds a statement until a person can take it in. Backquotes and needless qualifiers go first,
 * then the middle of long strings and the items of long lists that name no column of interest.
 *
 * <pre>
 * SELECT `a`.`id`, `a`.`name`, `a`.`balance`, `a`.`city`, `a`.`zip` FROM `a` WHERE `a`.`id` = 1
 * SELECT id, …, balance, … FROM a WHERE id = 1
 * </pre>
 */
public final class ShortSql {
  private static final int SHORT_STATEMENT = 100;
  private static final int LONGEST = 240;
  private static final int SHORT_LIST = 3;
  private static final int KEPT_ITEMS = 5;
  private static final int SHORT_LITERAL = 36;
  private static final int DEEPEST = 32;
  private static final Set<String> CLAUSES =
      Set.of(
          "select",
          "from",
          "set",
          "where",
          "group",
          "having",
          "order",
          "limit",
          "values",
          "on",
          "update",
          "union",
          "returning",
          "for");

  private final List<Token> tokens;
  private final Set<String> focus;
  private final boolean folding;
  private final boolean isUnambiguous;
  private int at;
  // Which items of an INSERT's column list were kept, so that its rows keep the same ones.
  private BitSet keptColumns = new BitSet();
  private int columnCount;

  private ShortSql(String sql, Set<String> focus) {
    this.tokens = Lexer.code(sql, true);
    this.isUnambiguous = namesOneTable(tokens);
    this.focus = focus;
    this.folding = sql.length() > SHORT_STATEMENT;
  }

  /**
   * The statement on one line, in at most a few lines of a report.
   *
   * @param focus the lower-case names of the columns to keep
   */
  public static String of(String sql, Set<String> focus) {
    return Words.shortenedBetweenWords(
        new ShortSql(sql, focus).group(0, false).text().strip(), LONGEST);
  }

  /** Whether a count of 0 is news, as it is not after COMMIT. */
  public static boolean changesRows(String sql) {
    Token first = new Lexer(sql, true).next();
    return first != null
        && (first.is("INSERT") || first.is("UPDATE") || first.is("DELETE") || first.is("REPLACE"));
  }

  /** The index of the name of the first table that a statement reads or writes, or -1. */
  public static int firstTable(List<Token> tokens) {
    for (int at = 1; at < tokens.size(); at++) {
      Token before = tokens.get(at - 1);
      if (before.is("FROM") || before.is("INTO") || before.is("UPDATE") || before.is("IGNORE")) {
        int name = at + 2 < tokens.size() && tokens.get(at + 1).is(".") ? at + 2 : at;
        Token token = tokens.get(name);
        if (token.isName() && !token.is("IGNORE") && !token.is("INTO")) {
          return name;
        }
      }
    }
    return -1;
  }

  /** Whether qualifiers tell nothing: there is one query, with no join, and they are all alike. */
  private static boolean namesOneTable(List<Token> tokens) {
    Set<String> qualifiers = new HashSet<>();
    int sources = 0;
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (index == 0 || token.is("SELECT") || token.is("JOIN")) {
        sources++;
      } else if (token.is(".") && tokens.get(index - 1).isName()) {
        qualifiers.add(tokens.get(index - 1).name());
      }
    }
    return sources == 1 && qualifiers.size() == 1;
  }

  private record Item(String text, boolean matters) {}

  /** Everything up to the closing parenthesis: clauses, each a list of items. */
  private Item group(int depth, boolean isRow) {
    StringBuilder done = new StringBuilder();
    List<Item> items = new ArrayList<>();
    StringBuilder item = new StringBuilder();
    boolean itemMatters = false;
    boolean groupMatters = false;
    String clause = "";
    while (at < tokens.size() && !(depth > 0 && tokens.get(at).is(")"))) {
      Token token = tokens.get(at);
      String word = token.isName() ? token.name().toLowerCase(Locale.ROOT) : "";
      boolean startsClause = token.kind() == Token.Kind.WORD && CLAUSES.contains(word);
      if (startsClause || token.is(",")) {
        items.add(new Item(item.toString(), itemMatters));
        item.setLength(0);
        itemMatters = false;
      }
      String spelled = spell(at++);
      if (startsClause) {
        done.append(list(items, clause, false)).append(spelled);
        items.clear();
        clause = word;
      } else if (token.is("(") && depth < DEEPEST) {
        Item inner = group(depth + 1, clause.equals("values"));
        item.append(spelled).append(inner.text()).append(at < tokens.size() ? spell(at++) : "");
        itemMatters |= inner.matters();
      } else if (!token.is(",")) {
        item.append(spelled);
        itemMatters |= focus.contains(word);
      }
      groupMatters |= itemMatters;
    }
    items.add(new Item(item.toString(), itemMatters));
    return new Item(done.append(list(items, clause, isRow)).toString(), groupMatters);
  }

  private String list(List<Item> items, String clause, boolean isRow) {
    BitSet kept = new BitSet();
    if (!folding || items.size() <= SHORT_LIST || clause.equals("from")) {
      kept.set(0, items.size());
    } else if (isRow && items.size() == columnCount) {
      kept = keptColumns;
    } else {
      kept.set(0);
      for (int index = 1; index < items.size() && kept.cardinality() < KEPT_ITEMS; index++) {
        kept.set(index, items.get(index).matters());
      }
      keptColumns = kept;
      columnCount = items.size();
    }
    List<String> shown = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      if (kept.get(index)) {
        shown.add(items.get(index).text());
      } else if (kept.get(index - 1)) {
        shown.add(" …");
      }
    }
    return String.join(",", shown);
  }

  /** The token, after one space if anything stood before it. */
  private String spell(int index) {
    Token token = tokens.get(index);
    String space = index > 0 && tokens.get(index - 1).end() < token.start() ? " " : "";
    boolean isQualifier =
        token.is(".") || (index + 1 < tokens.size() && tokens.get(index + 1).is("."));
    if (isUnambiguous && isQualifier) {
      return space;
    }
    String text =
        switch (token.kind()) {
          case QUOTED_NAME -> isPlain(token.name()) ? token.name() : token.text();
          case STRING, HEX -> folding ? Words.shortened(token.text(), SHORT_LITERAL) : token.text();
          default -> token.text();
        };
    return space + text;
  }

  private static boolean isPlain(String name) {
    return name.chars().allMatch(next -> next == '_' || Character.isLetterOrDigit(next));
  }
}
