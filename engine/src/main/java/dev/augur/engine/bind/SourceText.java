package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Parser;
import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The text that a part of a statement comes from: the statement's own, or a view's or a rule's. */
final class SourceText {
  private final Lifted lifted;
  private final @Nullable String database;
  private final Dialect dialect;
  private final boolean hasSlots;
  private final Map<Integer, Value> pinned = new TreeMap<>();
  private Map<String, Expression> locals = Map.of();

  private SourceText(Lifted lifted, @Nullable String database, Dialect dialect, boolean hasSlots) {
    this.lifted = lifted;
    this.database = database;
    this.dialect = dialect;
    this.hasSlots = hasSlots;
  }

  static SourceText ofStatement(Lifted lifted, @Nullable String database, Dialect dialect) {
    return new SourceText(lifted, database, dialect, true);
  }

  /** Its literals are constants. */
  static SourceText ofDefinition(String sql, String database, Dialect dialect) {
    return new SourceText(Lifter.ofDefinition(sql, dialect), database, dialect, false);
  }

  /** Gives the text the variables of the stored function that it stands in. */
  SourceText with(Map<String, Expression> variables) {
    locals = Map.copyOf(variables);
    return this;
  }

  /** A variable hides any column of its name. */
  @Nullable Expression local(Term.Name name) {
    return locals.isEmpty() || name.parts().size() > 1
        ? null
        : locals.get(name.last().toLowerCase(Locale.ROOT));
  }

  Parser parser() {
    return new Parser(lifted.text(), dialect, this::pin);
  }

  /** What comes before the first query and its {@code AS}, with the literals written in. */
  String textBeforeQuery() {
    List<Token> code = Lexer.code(lifted.text(), true);
    int end =
        (int) code.stream().takeWhile(token -> !token.is("SELECT") && !token.is("WITH")).count();
    while (code.get(end - 1).is("(") || code.get(end - 1).is("AS")) {
      end--;
    }
    StringJoiner text = new StringJoiner(" ");
    int slot = 0;
    for (Token token : code.subList(0, end)) {
      text.add(token.kind() == Token.Kind.PARAMETER ? pin(slot++).sql() : token.text());
    }
    return text.toString();
  }

  @Nullable String database() {
    return database;
  }

  Expression literal(int slot) {
    SqlType type = lifted.type(slot, dialect);
    return hasSlots
        ? new Expression.Literal(slot, type)
        : new Expression.Constant(lifted.literals().get(slot), type);
  }

  /** The value of a literal that decides what the statement means, and so is part of the shape. */
  Value pin(int slot) {
    return pinned.computeIfAbsent(slot, lifted.literals()::get);
  }

  /** As {@link #pin(int)}, for a term that must be a literal. */
  Value pin(Term term, String role) {
    if (term instanceof Term.Slot slot) {
      return pin(slot.number());
    }
    throw new NotModelled(role + " that is no literal");
  }

  Map<Integer, Value> pinned() {
    return pinned;
  }
}
