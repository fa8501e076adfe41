package dev.augur.engine.bind.syntax;

import dev.augur.engine.sql.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as written. */
public sealed interface QuerySyntax {
  /** One {@code SELECT}. */
  record Block(
      SelectOptions options,
      List<Item> items,
      @Nullable FromSyntax from,
      @Nullable Term where,
      List<Term> groupBy,
      @Nullable Term having,
      Tail tail)
      implements QuerySyntax {}

  record Compound(
      Query.SetOperation.Operator operator, boolean distinct, List<QuerySyntax> operands)
      implements QuerySyntax {}

  /** The order and limit of a set operation, or of a query in parentheses. */
  record Ordered(QuerySyntax query, Tail tail) implements QuerySyntax {}

  record With(boolean recursive, List<CommonTable> tables, QuerySyntax query)
      implements QuerySyntax {}

  /** One expression of a select list. */
  record Item(Term term, @Nullable String alias) {}

  /** One table of a {@code WITH}. */
  record CommonTable(String name, List<String> columns, QuerySyntax query) {}

  /** The clauses that end a query. */
  record Tail(List<Term.Sort> orderBy, @Nullable Term limit, @Nullable Term offset) {
    public boolean isEmpty() {
      return orderBy.isEmpty() && limit == null && offset == null;
    }
  }
}
