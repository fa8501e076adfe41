package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.QuerySyntax;
import dev.augur.engine.function.CommonType;
import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.plan.OuterSources;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import java.util.ArrayList;
import java.util.List;

/** Binds set operations and common tables, and hands each {@code SELECT} to a block binder. */
final class QueryBinder {
  private QueryBinder() {}

  static Query bind(QuerySyntax syntax, Scope outer) {
    Query query = outer.binding().budget().query(() -> bindUnchecked(syntax, outer));
    Budget.check(query.expressions());
    return query;
  }

  private static Query bindUnchecked(QuerySyntax syntax, Scope outer) {
    if (syntax instanceof QuerySyntax.Block block) {
      return new BlockBinder(block, outer).bind();
    }
    if (syntax instanceof QuerySyntax.With with) {
      return bind(with.query(), define(with, outer));
    }
    if (syntax instanceof QuerySyntax.Ordered ordered) {
      return BlockBinder.ordered(bind(ordered.query(), outer), ordered.tail(), outer);
    }
    QuerySyntax.Compound compound = (QuerySyntax.Compound) syntax;
    return combine(
        compound, compound.operands().stream().map(part -> bind(part, outer)).toList(), outer);
  }

  /** The scope in which the common tables are known. Each of them sees those before it. */
  static Scope define(QuerySyntax.With with, Scope outer) {
    Scope scope = outer;
    for (QuerySyntax.CommonTable table : with.tables()) {
      CommonTable definition = new CommonTable.Definition(table, with.recursive(), scope);
      scope = scope.nested();
      scope.define(table.name(), definition);
    }
    return scope;
  }

  /** The first operand of a recursive table gives its columns' names and types. */
  static Query commonTable(CommonTable.Definition definition) {
    QuerySyntax.CommonTable syntax = definition.syntax();
    Scope outer = definition.scope();
    if (!definition.recursive()
        || !(syntax.query() instanceof QuerySyntax.Compound union)
        || union.operator() != Query.SetOperation.Operator.UNION) {
      return bind(syntax.query(), outer);
    }
    List<Query> anchors = new ArrayList<>(List.of(bind(union.operands().get(0), outer)));
    List<Query> steps = new ArrayList<>();
    int id = outer.binding().newId();
    for (QuerySyntax operand : union.operands().subList(1, union.operands().size())) {
      List<Output> known = combine(union, anchors, outer).outputs();
      CommonTable.Working working =
          new CommonTable.Working(id, known, syntax.columns(), new ArrayList<>());
      Scope scope = outer.nested();
      scope.define(syntax.name(), working);
      Query bound = bind(operand, scope);
      (working.mentions().isEmpty() ? anchors : steps).add(bound);
    }
    Query anchor = combine(union, anchors, outer);
    if (steps.isEmpty()) {
      return anchor;
    }
    Query step = combine(union, steps, outer);
    if (OuterSources.of(step).cardinality() > 1) {
      throw new NotModelled("a recursive query that refers to an enclosing one");
    }
    return new Query.Recursive(
        id, anchor, step, union.distinct(), outputs(List.of(anchor, step), 1, outer.dialect()));
  }

  private static Query combine(QuerySyntax.Compound compound, List<Query> operands, Scope scope) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    return new Query.SetOperation(
        compound.operator(),
        compound.distinct(),
        List.copyOf(operands),
        outputs(operands, operands.size(), scope.dialect()));
  }

  /** The columns' types are those that the first {@code deciding} operands have in common. */
  private static List<Output> outputs(List<Query> operands, int deciding, Dialect dialect) {
    List<Output> first = operands.get(0).outputs();
    if (operands.stream().anyMatch(operand -> operand.outputs().size() != first.size())) {
      throw new NotModelled("a set operation on different numbers of columns");
    }
    List<Output> outputs = new ArrayList<>();
    for (Output output : first) {
      int position = outputs.size();
      List<Expression> origins =
          operands.stream().map(operand -> operand.outputs().get(position).expression()).toList();
      SqlType type = CommonType.of(ExpressionBinder.types(origins.subList(0, deciding)), dialect);
      List<ScalarFunction> conversions = ExpressionBinder.conversions(origins, type, dialect);
      outputs.add(new Output(output.name(), new Expression.Combined(origins, conversions, type)));
    }
    return List.copyOf(outputs);
  }
}
