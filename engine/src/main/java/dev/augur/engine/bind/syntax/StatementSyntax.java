package dev.augur.engine.bind.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that reads or writes rows, as written. */
public sealed interface StatementSyntax {
  /**
   * A query.
   *
   * @param selectLimit from {@code SET STATEMENT sql_select_limit = n FOR}
   */
  record Select(QuerySyntax query, @Nullable Term selectLimit) implements StatementSyntax {}

  /** {@code DO}, or a {@code SET} of user variables. */
  record Do(List<Term> terms) implements StatementSyntax {}

  /**
   * {@code INSERT} or {@code REPLACE}.
   *
   * @param columns null if there is no list
   */
  record Insert(
      boolean replace,
      boolean ignore,
      Term.Name table,
      @Nullable List<String> columns,
      List<List<Term>> rows,
      @Nullable QuerySyntax query,
      @Nullable RowAlias rowAlias,
      List<Assignment> updates,
      List<QuerySyntax.Item> returning)
      implements StatementSyntax {}

  /**
   * {@code CREATE TEMPORARY TABLE ... SELECT}. What comes before the query is left to the DDL's
   * parser.
   */
  record CreateAs(QuerySyntax query) implements StatementSyntax {}

  /** {@code rows} is a block without items, perhaps inside a {@code WITH}. */
  record Update(boolean ignore, QuerySyntax rows, List<Assignment> assignments)
      implements StatementSyntax {}

  /** {@code rows} is as for an update. There are no {@code targets} if it has just one table. */
  record Delete(
      boolean ignore, QuerySyntax rows, List<Term.Name> targets, List<QuerySyntax.Item> returning)
      implements StatementSyntax {}

  /** {@code column = value}. */
  record Assignment(Term.Name column, Term value) {}

  /** MySQL's name for the row that is being inserted. */
  record RowAlias(String name, List<String> columns) {}
}
