package dev.augur.engine.bind.syntax;

import dev.augur.engine.sql.WindowFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. */
public sealed interface Term {
  /** A column or alias, with any table and database before it. */
  record Name(List<String> parts) implements Term {
    public String last() {
      return parts.get(parts.size() - 1);
    }
  }

  /** {@code *}, with any table and database before it. */
  record Star(List<String> qualifier) implements Term {}

  /** A literal or parameter. */
  record Slot(int number) implements Term {}

  record Subquery(QuerySyntax query) implements Term {}

  /**
   * A function, an operator or a keyword such as {@code NULL}, by its upper-case name.
   *
   * @param detail what is not an expression: a type, a unit, a collation, a variable's name
   * @param orderBy of {@code GROUP_CONCAT}
   */
  record Call(
      String name,
      String detail,
      List<Term> arguments,
      boolean distinct,
      List<Sort> orderBy,
      @Nullable Over over)
      implements Term {
    public static Call of(String name, List<Term> arguments) {
      return new Call(name, "", arguments, false, List.of(), null);
    }

    public static Call of(String name, Term... arguments) {
      return of(name, List.of(arguments));
    }
  }

  /** One item of an {@code ORDER BY}. */
  record Sort(Term term, boolean descending) {}

  /** The window of a window function. */
  record Over(List<Term> partitionBy, List<Sort> orderBy, WindowFrame frame) {}

  /** Whether this is a call of that name. */
  default boolean is(String name) {
    return this instanceof Call call && call.name().equals(name);
  }
}
