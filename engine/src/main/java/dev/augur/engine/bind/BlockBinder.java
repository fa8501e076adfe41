package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.QuerySyntax;
import dev.augur.engine.bind.syntax.SelectOptions;
import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds one {@code SELECT}, clause by clause. */
final class BlockBinder {
  private static final Expression NO_LIMIT =
      new Expression.Constant(Value.of(Long.MAX_VALUE), SqlType.BIGINT);

  private final QuerySyntax.Block syntax;
  private final @Nullable From from;
  private final Scope scope;

  BlockBinder(QuerySyntax.Block syntax, Scope outer) {
    this.syntax = syntax;
    from =
        syntax.from() == null
            ? null
            : new FromBinder(outer, syntax.options().straight()).bind(syntax.from());
    scope = from == null ? outer.nested() : outer.with(from);
  }

  /** Where the block's tables are known. */
  Scope scope() {
    return scope;
  }

  Query.Block bind() {
    return bind(syntax.items());
  }

  /** Binds the block with other outputs, as a write, which has none, needs. */
  Query.Block bind(List<QuerySyntax.Item> items) {
    ExpressionBinder expressions = new ExpressionBinder(scope);
    syntax.options().locking().forEach(this::lock);
    List<Expression> where = expressions.conjuncts(syntax.where());
    scope.enter(Scope.Clause.OUTPUTS);
    addOutputs(items, scope);
    scope.enter(Scope.Clause.GROUP_BY);
    syntax.groupBy().forEach(term -> scope.groupBy().add(outputOrExpression(term, scope)));
    scope.enter(Scope.Clause.HAVING);
    List<Expression> having = expressions.conjuncts(syntax.having());
    Query.Block block =
        finish(from, where, having, syntax.options().distinct(), syntax.tail(), scope);
    scope.enter(Scope.Clause.ROWS);
    return block;
  }

  /** Sorts and limits the result of any query. */
  static Query.Block ordered(Query query, QuerySyntax.Tail tail, Scope outer) {
    Relation.Derived derived = new Relation.Derived(outer.binding().newId(), query);
    List<Field> fields = Field.of(derived.id(), query.outputs());
    Scope scope = outer.with(List.of(), fields);
    fields.forEach(field -> scope.outputs().add(field.output()));
    return finish(
        new From(derived, List.of(), fields, List.of()), List.of(), List.of(), false, tail, scope);
  }

  /** A block that neither groups nor sorts. */
  static Query.Block projection(
      @Nullable Relation from, List<Output> outputs, List<Expression> where) {
    return new Query.Block(
        from,
        where,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        outputs,
        false,
        List.of(),
        null,
        null,
        new Plan.Holder());
  }

  static void addOutputs(List<QuerySyntax.Item> items, Scope scope) {
    for (QuerySyntax.Item item : items) {
      if (item.term() instanceof Term.Star star) {
        scope.expand(star).forEach(field -> scope.outputs().add(field.output()));
      } else {
        Expression expression = new ExpressionBinder(scope).bind(item.term());
        scope.outputs().add(new Output(name(item, scope.outputs().size()), expression));
      }
    }
  }

  /** The server names any other output by its text, which differs within one shape. */
  private static String name(QuerySyntax.Item item, int position) {
    if (item.alias() != null) {
      return item.alias();
    }
    return item.term() instanceof Term.Name column ? column.last() : "#" + (position + 1);
  }

  private void lock(SelectOptions.Locking locking) {
    List<From.Entry> entries =
        locking.tables().isEmpty()
            ? scope.entries()
            : locking.tables().stream().map(name -> scope.requireEntry(List.of(name))).toList();
    for (From.Entry entry : entries) {
      entry.accesses().forEach(access -> access.lock(locking.mode(), locking.waiting()));
    }
  }

  private static Query.Block finish(
      @Nullable From from,
      List<Expression> where,
      List<Expression> having,
      boolean distinct,
      QuerySyntax.Tail tail,
      Scope scope) {
    scope.enter(Scope.Clause.ORDER_BY);
    List<Ordering> orderBy = new ArrayList<>();
    for (Term.Sort sort : tail.orderBy()) {
      orderBy.add(
          new Ordering(
              SessionZone.stored(outputOrExpression(sort.term(), scope)), sort.descending()));
    }
    // MariaDB sorts groups unless it is told otherwise. MySQL has not since 8.0.
    if (orderBy.isEmpty() && scope.dialect().isMariaDb()) {
      scope.groupBy().forEach(key -> orderBy.add(new Ordering(key, false)));
    }
    if (orderBy.isEmpty()
        && from != null
        && scope.groupBy().isEmpty()
        && scope.aggregates().isEmpty()
        && !distinct) {
      orderBy.addAll(from.order());
    }
    ExpressionBinder expressions = new ExpressionBinder(scope);
    Expression offset = tail.offset() == null ? null : expressions.bind(tail.offset());
    Expression noLimit = offset == null ? null : NO_LIMIT;
    return new Query.Block(
        from == null ? null : from.relation(),
        where,
        List.copyOf(scope.groupBy()),
        List.copyOf(scope.aggregates()),
        having,
        List.copyOf(scope.windows()),
        List.copyOf(scope.outputs()),
        distinct,
        List.copyOf(orderBy),
        tail.limit() == null ? noLimit : expressions.bind(tail.limit()),
        offset,
        new Plan.Holder());
  }

  /**
   * An integer is an output's position. In ORDER BY, a bare name is an output's before all else.
   */
  private static Expression outputOrExpression(Term term, Scope scope) {
    if (term instanceof Term.Name name
        && name.parts().size() == 1
        && scope.clause() == Scope.Clause.ORDER_BY) {
      Expression output = scope.output(name.last());
      if (output != null) {
        return output;
      }
    }
    Expression expression = new ExpressionBinder(scope).bind(term);
    if (!(term instanceof Term.Slot slot) || !expression.type().isInteger()) {
      return expression;
    }
    long position = scope.origin().pin(slot.number()).toLong();
    if (position < 1 || position > scope.outputs().size()) {
      throw new NotModelled("the unknown column " + position);
    }
    return scope.outputs().get((int) position - 1).expression();
  }
}
