package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.function.Aggregate;
import dev.augur.engine.function.Aggregates;
import dev.augur.engine.function.Casts;
import dev.augur.engine.function.CommonType;
import dev.augur.engine.plan.OuterSources;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Binds aggregates and window functions, and adds them to their block. */
final class AggregateBinder {
  private static final Pattern AGGREGATE =
      Pattern.compile(
          "COUNT|SUM|AVG|MIN|MAX|GROUP_CONCAT|BIT_(AND|OR|XOR)|VAR(IANCE|_POP|_SAMP)"
              + "|STD(DEV(_POP|_SAMP)?)?|JSON_(ARRAY|OBJECT)AGG");

  private final ExpressionBinder expressions;
  private final Scope scope;

  AggregateBinder(ExpressionBinder expressions) {
    this.expressions = expressions;
    scope = expressions.scope();
  }

  static boolean isAggregate(String name) {
    return AGGREGATE.matcher(name).matches();
  }

  Expression bind(Term.Call call) {
    Scope.Clause clause = scope.clause();
    if (clause == Scope.Clause.ROWS || clause == Scope.Clause.GROUP_BY) {
      throw new NotModelled(call.name() + " where rows are not yet grouped");
    }
    return call.over() == null ? aggregate(call) : window(call, call.over());
  }

  private Expression aggregate(Term.Call call) {
    Scope.Clause clause = scope.clause();
    scope.enter(Scope.Clause.ROWS);
    List<Expression> arguments = arguments(call);
    List<Ordering> orderBy = orderBy(call.orderBy(), arguments);
    scope.enter(clause);
    refuseIfOuter(arguments);
    Expression.AggregateCall aggregate =
        new Expression.AggregateCall(
            scope.binding().newId(),
            call.name(),
            call.distinct(),
            arguments,
            orderBy,
            call.is("GROUP_CONCAT") ? call.detail() : "",
            function(call, arguments));
    scope.aggregates().add(aggregate);
    return aggregate;
  }

  private List<Expression> arguments(Term.Call call) {
    boolean star = call.is("COUNT") && call.arguments().equals(List.of(new Term.Star(List.of())));
    return star ? List.of() : expressions.bind(call.arguments());
  }

  /** An aggregate of an enclosing query's columns alone belongs to that query. */
  private void refuseIfOuter(List<Expression> arguments) {
    Budget.check(arguments);
    BitSet read = OuterSources.of(arguments);
    if (!read.isEmpty() && !read.intersects(OuterSources.of(scope.columns()))) {
      throw new NotModelled("an aggregate of an enclosing query's columns");
    }
  }

  private Aggregate function(Term.Call call, List<Expression> arguments) {
    List<SqlType> types = ExpressionBinder.types(arguments);
    return call.is("GROUP_CONCAT")
        ? Aggregates.groupConcat(call.distinct(), types, call.detail(), scope.dialect())
        : Aggregates.resolve(call.name(), call.distinct(), types, scope.dialect());
  }

  /** An integer is the position of one of {@code numbered}, if there are any. */
  private List<Ordering> orderBy(List<Term.Sort> sorts, List<Expression> numbered) {
    List<Ordering> orderBy = new ArrayList<>();
    for (Term.Sort sort : sorts) {
      Expression key = expressions.bind(sort.term());
      if (sort.term() instanceof Term.Slot slot && key.type().isInteger()) {
        long position = scope.origin().pin(slot.number()).toLong();
        key = position >= 1 && position <= numbered.size() ? numbered.get((int) position - 1) : key;
      }
      orderBy.add(new Ordering(key, sort.descending()));
    }
    return List.copyOf(orderBy);
  }

  private Expression window(Term.Call call, Term.Over over) {
    List<Expression> arguments = arguments(call);
    Aggregate aggregate = isAggregate(call.name()) ? function(call, arguments) : null;
    SqlType type = aggregate == null ? type(call, arguments) : aggregate.type();
    Expression.Window window =
        new Expression.Window(
            scope.binding().newId(),
            call.name(),
            arguments.size() == 3 ? converted(arguments, type) : arguments,
            aggregate,
            expressions.bind(over.partitionBy()),
            orderBy(over.orderBy(), List.of()),
            over.frame(),
            type);
    scope.windows().add(window);
    return window;
  }

  private SqlType type(Term.Call call, List<Expression> arguments) {
    return switch (call.name() + "/" + arguments.size()) {
      case "ROW_NUMBER/0", "RANK/0", "DENSE_RANK/0", "NTILE/1" -> SqlType.BIGINT;
      case "CUME_DIST/0", "PERCENT_RANK/0" ->
          scope.dialect().isMariaDb() ? SqlType.of(SqlType.Kind.DOUBLE, 0, 10) : SqlType.DOUBLE;
      case "LAG/1", "LAG/2", "LEAD/1", "LEAD/2", "FIRST_VALUE/1", "LAST_VALUE/1", "NTH_VALUE/2" ->
          arguments.get(0).type();
      case "LAG/3", "LEAD/3" ->
          CommonType.of(List.of(arguments.get(0).type(), arguments.get(2).type()), scope.dialect());
      default -> throw new NotModelled("the window function " + call.name());
    };
  }

  /** The value and the fallback of LAG or LEAD, in their common type. */
  private List<Expression> converted(List<Expression> arguments, SqlType type) {
    UnaryOperator<Expression> convert =
        value ->
            new Expression.Call(
                "CAST", List.of(value), Casts.implicit(value.type(), type, scope.dialect()));
    return List.of(
        convert.apply(arguments.get(0)), arguments.get(1), convert.apply(arguments.get(2)));
  }
}
