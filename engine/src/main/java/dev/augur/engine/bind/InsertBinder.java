package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.FromSyntax;
import dev.augur.engine.bind.syntax.QuerySyntax;
import dev.augur.engine.bind.syntax.StatementSyntax;
import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds {@code INSERT} and {@code REPLACE}. */
final class InsertBinder {
  private final StatementSyntax.Insert syntax;
  private final Scope root;
  private final From into;
  private final TableAccess target;
  private final List<Column> columns;

  InsertBinder(StatementSyntax.Insert syntax, Scope root) {
    this.syntax = syntax;
    this.root = root;
    FromSyntax table = new FromSyntax.Named(syntax.table(), syntax.table().last(), List.of());
    into = new FromBinder(root, false).bind(table);
    target = WriteBinder.onlyTable(into.entries().get(0));
    target.makeTarget();
    columns = columns();
  }

  private List<Column> columns() {
    Scope scope = root.with(into);
    Stream<Expression> named;
    if (syntax.columns() != null && !syntax.columns().isEmpty()) {
      named = syntax.columns().stream().map(name -> scope.resolve(new Term.Name(List.of(name))));
    } else if (syntax.query() == null && syntax.rows().get(0).isEmpty()) {
      named = Stream.of();
    } else {
      named = scope.expand(new Term.Star(List.of())).stream().map(Field::expression);
    }
    List<Column> all = named.map(field -> WriteBinder.column(field).column()).toList();
    if (all.stream().map(Column::position).distinct().count() < all.size()) {
      throw new NotModelled("an INSERT that names a column twice");
    }
    return all;
  }

  Command.Insert bind() {
    root.binding()
        .lockImplicitly(syntax.query() == null ? LockMode.SHARED : LockMode.SOURCE_OF_WRITE);
    if (syntax.query() != null) {
      return fromQuery(syntax.query());
    }
    List<List<Expression>> rows = new ArrayList<>(syntax.rows().size());
    for (List<Term> row : syntax.rows()) {
      checkLength(row.size());
      Expression[] values = new Expression[row.size()];
      Arrays.setAll(values, at -> WriteBinder.value(row.get(at), columns.get(at), root));
      rows.add(List.of(values));
    }
    Scope outer = syntax.rowAlias() == null ? root : proposedRow(syntax.rowAlias());
    return command(List.copyOf(rows), null, updates(outer));
  }

  private Scope proposedRow(StatementSyntax.RowAlias alias) {
    List<Column> named = alias.columns().isEmpty() ? target.table().columns() : columns;
    List<Field> fields =
        Field.renamed(
            named.stream()
                .map(
                    column ->
                        new Field(
                            column.name(),
                            SessionZone.shown(new Expression.Proposed(column), root.dialect()),
                            false))
                .toList(),
            alias.columns());
    return root.with(List.of(new From.Entry(alias.name(), null, fields, List.of())), fields);
  }

  /** The columns of the query that {@code ON DUPLICATE KEY UPDATE} reads become further outputs. */
  private Command.Insert fromQuery(QuerySyntax source) {
    int id = root.binding().newId();
    if (syntax.updates().isEmpty() || !(source instanceof QuerySyntax.Block block)) {
      Query query = QueryBinder.bind(source, root);
      checkLength(query.outputs().size());
      return command(List.of(), new Relation.Derived(id, query), updates(root));
    }
    BlockBinder binder = new BlockBinder(block, root);
    Query.Block query = binder.bind();
    checkLength(query.outputs().size());
    List<Output> outputs = new ArrayList<>(query.outputs());
    binder
        .scope()
        .exportThrough(
            column -> {
              if (!query.isPlain()) {
                throw new NotModelled(
                    "ON DUPLICATE KEY UPDATE that reads a grouped query's tables");
              }
              outputs.add(new Output("", column));
              return new Expression.DerivedRef(id, outputs.size() - 1, column);
            });
    List<Assignment> updates = updates(binder.scope());
    return command(
        List.of(), new Relation.Derived(id, query.withOutputs(List.copyOf(outputs))), updates);
  }

  private void checkLength(int values) {
    if (values != columns.size()) {
      throw new NotModelled("an INSERT whose values do not match its columns");
    }
  }

  private List<Assignment> updates(Scope outer) {
    return WriteBinder.assignments(syntax.updates(), root.with(into), outer.with(into));
  }

  private Command.Insert command(
      List<List<Expression>> rows, Relation.@Nullable Derived query, List<Assignment> updates) {
    Command.Insert.OnDuplicate otherwise =
        updates.isEmpty() ? Command.Insert.OnDuplicate.FAIL : Command.Insert.OnDuplicate.UPDATE;
    List<Output> returning = WriteBinder.returning(syntax.returning(), root.with(into));
    return new Command.Insert(
        target,
        columns,
        rows,
        query,
        syntax.replace() ? Command.Insert.OnDuplicate.REPLACE : otherwise,
        syntax.ignore(),
        updates,
        returning,
        root.binding().accesses());
  }
}
