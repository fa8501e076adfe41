package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.function.Casts;
import dev.augur.engine.function.CommonType;
import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds the terms of one scope. Comparisons, calls and aggregates each have a binder of their own.
 */
final class ExpressionBinder {
  static final Expression NULL = new Expression.Constant(Value.NULL, SqlType.NULL);
  static final Expression TRUE = new Expression.Constant(Value.TRUE, SqlType.BOOLEAN);
  static final Expression FALSE = new Expression.Constant(Value.FALSE, SqlType.BOOLEAN);

  private final Scope scope;
  private final Dialect dialect;

  ExpressionBinder(Scope scope) {
    this.scope = scope;
    dialect = scope.dialect();
  }

  Scope scope() {
    return scope;
  }

  List<Expression> conjuncts(@Nullable Term condition) {
    if (condition == null) {
      return List.of();
    }
    Expression bound = bind(condition);
    return bound instanceof Expression.And and ? and.children() : List.of(bound);
  }

  List<Expression> bind(List<Term> terms) {
    List<Expression> bound = new ArrayList<>(terms.size());
    for (Term term : terms) {
      bound.add(bind(term));
    }
    return Collections.unmodifiableList(bound);
  }

  Expression bind(Term term) {
    if (term instanceof Term.Slot slot) {
      return scope.origin().literal(slot.number());
    } else if (term instanceof Term.Name name) {
      return scope.resolve(name);
    } else if (term instanceof Term.Subquery subquery) {
      return new Expression.Subquery(subquery(subquery, 1));
    } else if (term.is("NULL")) {
      return NULL;
    } else if (term instanceof Term.Call call) {
      return scope.binding().budget().operation(() -> call(call));
    }
    throw new NotModelled("* where a value is needed");
  }

  Query subquery(Term term, int columns) {
    if (!(term instanceof Term.Subquery subquery)) {
      throw new NotModelled("a value where a subquery is needed");
    }
    Query query = QueryBinder.bind(subquery.query(), scope);
    if (columns > 0 && query.outputs().size() != columns) {
      throw new NotModelled("a subquery with the wrong number of columns");
    }
    return query;
  }

  private Expression call(Term.Call call) {
    List<Term> arguments = call.arguments();
    if (call.over() != null || AggregateBinder.isAggregate(call.name())) {
      return new AggregateBinder(this).bind(call);
    }
    return switch (call.name()) {
      case "TRUE" -> TRUE;
      case "FALSE" -> FALSE;
      case "AND" -> and(bind(arguments));
      case "OR" -> or(bind(arguments));
      case "NOT", "!" -> not(only(call));
      case "ISNULL" -> new Expression.IsNull(SessionZone.stored(only(call)));
      case "IS TRUE" -> choice(List.of(only(call), TRUE, FALSE));
      case "CASE" -> choice(bind(arguments));
      case "IF" -> choice(bind(CallBinder.arguments(call, 3)));
      case "EXISTS" -> exists(subquery(CallBinder.arguments(call, 1).get(0), 0));
      case "=", "<=>", "<>", "<", "<=", ">", ">=", "IN", "BETWEEN" ->
          new ComparisonBinder(this).bind(call);
      default -> new CallBinder(this).bind(call);
    };
  }

  Expression only(Term.Call call) {
    return bind(CallBinder.arguments(call, 1).get(0));
  }

  static Expression not(Expression operand) {
    if (operand instanceof Expression.Comparison comparison
        && comparison.operator() != Operator.NULL_SAFE_EQUAL) {
      return new Expression.Comparison(
          comparison.operator().negated(),
          comparison.left(),
          comparison.right(),
          comparison.comparer());
    }
    return new Expression.Not(operand);
  }

  static Expression and(List<Expression> operands) {
    return join(operands, Expression.And.class, Expression.And::new);
  }

  static Expression or(List<Expression> operands) {
    return join(operands, Expression.Or.class, Expression.Or::new);
  }

  private static Expression join(
      List<Expression> operands,
      Class<? extends Expression> kind,
      Function<List<Expression>, Expression> node) {
    List<Expression> flat = new ArrayList<>();
    for (Expression operand : operands) {
      flat.addAll(kind.isInstance(operand) ? operand.children() : List.of(operand));
    }
    return flat.size() == 1 ? flat.get(0) : node.apply(List.copyOf(flat));
  }

  /** The parts are conditions and results in turn, and last the result if no condition holds. */
  private Expression choice(List<Expression> parts) {
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      (at % 2 == 0 && at + 1 < parts.size() ? conditions : results).add(parts.get(at));
    }
    SqlType type = CommonType.of(types(results), dialect);
    return new Expression.Case(
        List.copyOf(conditions), List.copyOf(results), conversions(results, type, dialect), type);
  }

  /** What {@code EXISTS} selects is never read, so it is no reason for a conflict. */
  static Expression exists(Query query) {
    if (query instanceof Query.Block block && block.isPlain()) {
      return new Expression.Exists(block.withOutputs(List.of()));
    }
    return new Expression.Exists(query);
  }

  static List<SqlType> types(List<Expression> expressions) {
    return expressions.stream().map(Expression::type).toList();
  }

  static List<ScalarFunction> conversions(List<Expression> branches, SqlType to, Dialect dialect) {
    return branches.stream().map(branch -> Casts.implicit(branch.type(), to, dialect)).toList();
  }
}
