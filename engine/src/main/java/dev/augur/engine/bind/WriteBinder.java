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
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Binds {@code UPDATE} and {@code DELETE}, and the parts that {@code INSERT} shares with them. */
final class WriteBinder {
  private static final int FIRST_MARIADB_TO_JOIN_SUBQUERIES = 110_100;

  private final Binding binding;
  private final BlockBinder block;
  private final Query.Block rows;

  private WriteBinder(QuerySyntax syntax, Scope root, LockMode lockOfOneTablesSubqueries) {
    binding = root.binding();
    Scope outer = syntax instanceof QuerySyntax.With with ? QueryBinder.define(with, root) : root;
    QuerySyntax inner = syntax instanceof QuerySyntax.With with ? with.query() : syntax;
    if (!(inner instanceof QuerySyntax.Block plain)) {
      throw new NotModelled("a write with a set operation");
    }
    binding.lockImplicitly(
        plain.from() instanceof FromSyntax.Named ? lockOfOneTablesSubqueries : LockMode.SHARED);
    block = new BlockBinder(plain, outer);
    rows = block.bind(List.of());
    if (!rows.isPlain()) {
      throw new NotModelled("a write with GROUP BY or HAVING");
    }
  }

  static Command.Update update(StatementSyntax.Update syntax, Scope root) {
    WriteBinder binder = new WriteBinder(syntax.rows(), root, LockMode.SOURCE_OF_WRITE);
    Scope scope = binder.block.scope();
    List<Assignment> assignments = assignments(syntax.assignments(), scope, scope);
    List<TableAccess> targets =
        assignments.stream().map(assignment -> assignment.target().access()).distinct().toList();
    targets.forEach(binder::makeTarget);
    if (!binder.assignsInOrder()) {
      refuseDependentAssignments(assignments);
    }
    return new Command.Update(
        binder.rows, targets, assignments, syntax.ignore(), binder.binding.accesses());
  }

  /**
   * Whether an assignment is sure to see the earlier ones. In a join that depends on the server's
   * plan, and newer servers turn IN and EXISTS into joins.
   */
  private boolean assignsInOrder() {
    Dialect dialect = binding.dialect();
    boolean joinsSubqueries =
        !dialect.isMariaDb() || dialect.version() >= FIRST_MARIADB_TO_JOIN_SUBQUERIES;
    Predicate<Expression> joinable =
        part -> part instanceof Expression.Any || part instanceof Expression.Exists;
    return rows.sources().size() == 1
        && !dialect.hasMode("SIMULTANEOUS_ASSIGNMENT")
        && !(joinsSubqueries && rows.where().stream().anyMatch(part -> part.contains(joinable)));
  }

  private static void refuseDependentAssignments(List<Assignment> assignments) {
    Budget.check(assignments.stream().map(Assignment::value).toList());
    List<Expression.ColumnRef> assigned = new ArrayList<>();
    for (Assignment assignment : assignments) {
      for (Expression.ColumnRef earlier : assigned) {
        if (earlier.access() == assignment.target().access()
            && assignment.value().contains(earlier::equals)) {
          throw new NotModelled(
              "an UPDATE that may read " + earlier.column() + " before or after assigning it");
        }
      }
      assigned.add(assignment.target());
    }
  }

  static Command.Delete delete(StatementSyntax.Delete syntax, Scope root) {
    WriteBinder binder = new WriteBinder(syntax.rows(), root, LockMode.SHARED);
    Scope scope = binder.block.scope();
    List<From.Entry> entries =
        syntax.targets().isEmpty()
            ? scope.entries()
            : syntax.targets().stream().map(name -> scope.requireEntry(name.parts())).toList();
    List<TableAccess> targets = entries.stream().map(WriteBinder::onlyTable).distinct().toList();
    targets.forEach(binder::makeTarget);
    List<Output> returning = returning(syntax.returning(), scope);
    return new Command.Delete(
        binder.rows, targets, syntax.ignore(), returning, binder.binding.accesses());
  }

  private void makeTarget(TableAccess access) {
    if (!rows.sources().contains(access)) {
      throw new NotModelled("a write to a table that is only read");
    }
    access.makeTarget();
  }

  static TableAccess onlyTable(From.Entry entry) {
    if (entry.accesses().size() != 1) {
      throw new NotModelled("a write to " + entry.alias() + ", which is not one table");
    }
    return entry.accesses().get(0);
  }

  static List<Output> returning(List<QuerySyntax.Item> items, Scope scope) {
    BlockBinder.addOutputs(items, scope);
    return List.copyOf(scope.outputs());
  }

  static List<Assignment> assignments(
      List<StatementSyntax.Assignment> syntax, Scope ofColumns, Scope ofValues) {
    List<Assignment> assignments = new ArrayList<>();
    for (StatementSyntax.Assignment assignment : syntax) {
      Expression.ColumnRef target = column(ofColumns.resolve(assignment.column()));
      assignments.add(new Assignment(target, value(assignment.value(), target.column(), ofValues)));
    }
    return List.copyOf(assignments);
  }

  static Expression.ColumnRef column(Expression target) {
    if (SessionZone.stored(target) instanceof Expression.ColumnRef column) {
      return column;
    }
    throw new NotModelled("a write to a view's column that is computed");
  }

  static Expression value(Term term, Column column, Scope scope) {
    if (term.is("DEFAULT") && isDefaultOf((Term.Call) term, column)) {
      return new Expression.Default(column.type());
    }
    return new ExpressionBinder(scope).bind(term);
  }

  private static boolean isDefaultOf(Term.Call call, Column column) {
    return call.arguments().stream()
        .allMatch(
            argument ->
                argument instanceof Term.Name name && name.last().equalsIgnoreCase(column.name()));
  }
}
