package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.NotModelled;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the clauses and operators of a query in the small vocabulary that JSqlParser is given. */
final class Skeleton {
  /** Reserved words after which a new expression or table begins. */
  private static final Set<String> SEPARATORS =
      words(
          ", FROM WHERE GROUP BY HAVING ORDER LIMIT UNION INTERSECT EXCEPT DISTINCT AS ON USING"
              + " JOIN INNER OUTER CROSS NATURAL STRAIGHT_JOIN LATERAL WITH RECURSIVE"
              + " OR XOR WHEN THEN ELSE");

  private static final Set<String> FRAME_STARTS = words("BETWEEN UNBOUNDED CURRENT");
  private static final Set<String> SIDES = words("LEFT RIGHT");
  private static final Set<String> COMPARISONS = words("= <> != < <= > >= <=>");
  private static final Set<String> PREDICATES = words("IN LIKE REGEXP RLIKE BETWEEN");
  private static final Set<String> INFIXES = words("+ - * / % DIV & | ^ << >> NOT");

  private static final Set<String> OTHER_OPERATORS = words("AND && OR || XOR IS MOD ESCAPE");

  private final Operands operands;
  private final Atoms atoms;
  private final PieceCursor cursor;
  private final StringBuilder text = new StringBuilder();
  private boolean afterOperand;
  private boolean afterAs;
  private boolean inBetween;
  private boolean inLimit;
  private int startOfComparison;
  private int startOfPattern;
  private boolean compared;
  private @Nullable SelectOptions select;

  Skeleton(Operands operands, PieceCursor cursor) {
    this.operands = operands;
    this.atoms = operands.atoms();
    this.cursor = cursor;
  }

  static Set<String> words(String words) {
    return Set.of(words.split(" "));
  }

  static boolean isOperator(String word) {
    return Stream.of(COMPARISONS, PREDICATES, INFIXES, OTHER_OPERATORS)
        .anyMatch(kind -> kind.contains(word));
  }

  /** Goes up to the end, or to the first word after an operand that passes the test. */
  String write(Predicate<String> stop) {
    while (!cursor.atEnd() && !(afterOperand && stop.test(cursor.peek(0).word()))) {
      // Before a dot even a reserved word is a name.
      if (cursor.peek(1).is(".") || (!clause() && !operator())) {
        operand();
      }
    }
    if (select != null) {
      atoms.closed(select);
    }
    return text.toString();
  }

  private void operand() {
    if ((afterOperand || afterAs) && cursor.peek(0) instanceof Piece.Literal) {
      emit(atoms.name(operands.nameOrString(cursor)), true);
    } else {
      emit(operands.write(cursor), true);
    }
  }

  private boolean clause() {
    String word = cursor.peek(0).word();
    if (cursor.accept("SELECT")) {
      select = new SelectOptions();
      select.readModifiers(cursor);
      separate("SELECT " + atoms.add(select) + ",");
    } else if (cursor.is("WITH", "ROLLUP")) {
      throw new NotModelled("WITH ROLLUP");
    } else if (cursor.accept("PARTITION", "BY")) {
      // JSqlParser would take a first item's parentheses for those of the list.
      separate("PARTITION BY " + atoms.term(Term.Call.of("NULL")) + ",");
    } else if (isFrame(word)) {
      emit(operands.frame(cursor), true);
    } else if (cursor.accept("FROM", "DUAL")) {
      afterOperand = true;
    } else if (cursor.accept("FROM") || cursor.accept("LIMIT")) {
      separate(word);
      inLimit = word.equals("LIMIT");
    } else if (SEPARATORS.contains(word)
        || (SIDES.contains(word) && !(cursor.peek(1) instanceof Piece.Group))) {
      cursor.next();
      separate(word);
    } else {
      return afterOperand ? clauseAfterOperand(word) : all();
    }
    return true;
  }

  private boolean isFrame(String word) {
    Piece after = cursor.peek(1);
    return (word.equals("ROWS") || word.equals("RANGE"))
        && (after instanceof Piece.Literal || FRAME_STARTS.contains(after.word()));
  }

  /** {@code UNION ALL (SELECT ...)} is no quantified comparison. */
  private boolean all() {
    if (compared || !cursor.accept("ALL")) {
      return false;
    }
    separate("ALL");
    return true;
  }

  /** Many of these words are not reserved, and are names anywhere else. */
  private boolean clauseAfterOperand(String word) {
    if (cursor.acceptAny("ASC", "DESC")) {
      emit(word, true);
    } else if (cursor.peek(2).is("AS") && cursor.accept("WINDOW")) {
      separate(word);
    } else if (cursor.peek(1) instanceof Piece.Literal && cursor.accept("OFFSET")) {
      String offset = operands.write(cursor);
      cursor.acceptAny("ROW", "ROWS");
      String limit = inLimit || !cursor.is("FETCH") ? "" : fetch() + " ";
      emit(limit + "OFFSET " + offset, true);
    } else if (cursor.is("FETCH")) {
      emit(fetch(), true);
    } else if (cursor.peek(1).is("INDEX") || cursor.peek(1).is("KEY")) {
      return indexHint(word);

    } else {
      return (select == null ? atoms.lastSelect() : select).readClause(cursor);
    }
    return true;
  }

  private String fetch() {
    cursor.expect("FETCH");
    cursor.acceptAny("FIRST", "NEXT");
    String count = operands.write(cursor);
    cursor.acceptAny("ROW", "ROWS");
    cursor.expect("ONLY");
    return "LIMIT " + count;
  }

  private boolean indexHint(String action) {
    if (!cursor.acceptAny("USE", "FORCE", "IGNORE")) {
      return false;
    }
    cursor.next();
    boolean forRows = !cursor.accept("FOR") || cursor.accept("JOIN");
    if (!forRows) {
      cursor.next();
      cursor.expect("BY");
    }
    FromSyntax.IndexHint hint =
        new FromSyntax.IndexHint(action.equals("IGNORE"), action.equals("FORCE"), cursor.names());
    if (forRows) {
      atoms.lastName().hints().add(hint);
    }
    return true;
  }

  private boolean operator() {
    String word = cursor.peek(0).word();
    if (!afterOperand && !word.equals("NOT") && !PREDICATES.contains(word)) {
      return false;
    }
    if (cursor.acceptAny("AND", "&&")) {
      if (inBetween) {
        emit("AND", false);
      } else {
        separate("AND");
      }
      inBetween = false;
    } else if (cursor.accept("||")) {
      separate("OR");
    } else if (!afterOperand && cursor.accept("NOT")) {
      separate("NOT");
    } else if (COMPARISONS.contains(word) || word.equals("IS")) {
      compare(cursor.next().word());
    } else if (PREDICATES.contains(word)) {
      predicate(cursor.next().word());
    } else if (startOfPattern > startOfComparison
        && cursor.peek(1) instanceof Piece.Literal
        && cursor.accept("ESCAPE")) {
      escape();
    } else if (INFIXES.contains(word) || word.equals("MOD")) {
      emit(cursor.next().is("MOD") ? "%" : word, false);
    } else {
      return false;
    }
    return true;
  }

  /** JSqlParser takes one comparison at a time, so {@code a = b IS NULL} gets parentheses. */
  private void compare(String operator) {
    if (compared) {
      text.insert(startOfComparison, " (").append(')');
      atoms.countNesting();
    }
    compared = true;
    if (operator.equals("IS")) {
      String negation = cursor.accept("NOT") ? "NOT " : "";
      String test = cursor.next().word();
      emit("IS " + negation + (test.equals("UNKNOWN") ? "NULL" : test), true);
    } else {
      emit(operator, false);
    }
  }

  /** JSqlParser would take all that follows ESCAPE for the escape, so it joins the pattern. */
  private void escape() {
    String pattern = text.substring(startOfPattern);
    text.setLength(startOfPattern);
    emit(atoms.call("ESCAPE", operands.nameOrString(cursor), pattern), true);
  }

  private void predicate(String word) {
    compared = true;
    inBetween |= word.equals("BETWEEN");
    emit(word, false);
    startOfPattern = text.length();
    if (word.equals("IN")) {
      emit(operands.list(cursor.group()), true);
    }
  }

  private void separate(String word) {
    emit(word, false);
    startOfComparison = text.length();
    compared = false;
  }

  private void emit(String part, boolean endsOperand) {
    text.append(' ').append(part);
    afterOperand = endsOperand;
    afterAs = part.equals("AS");
  }
}
