package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.function.Comparer;
import dev.augur.engine.function.Comparisons;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds comparisons of values, rows, lists and subqueries. */
final class ComparisonBinder {
  private final ExpressionBinder expressions;
  private final Dialect dialect;

  ComparisonBinder(ExpressionBinder expressions) {
    this.expressions = expressions;
    dialect = expressions.scope().dialect();
  }

  Expression bind(Term.Call call) {
    List<Term> arguments = call.arguments();
    List<Expression> left = row(arguments.get(0));
    Term right = arguments.get(1);
    if (call.is("IN")) {
      return in(left, arguments.subList(1, arguments.size()));
    }
    if (call.is("BETWEEN")) {
      return ExpressionBinder.and(
          List.of(
              compare(Operator.AT_LEAST, left, row(right)),
              compare(Operator.AT_MOST, left, row(arguments.get(2)))));
    }
    Operator operator = operator(call.name());
    if (right.is("ANY")) {
      return any(operator, left, (Term.Call) right);
    }
    return right.is("ALL")
        ? new Expression.Not(any(operator.negated(), left, (Term.Call) right))
        : compare(operator, left, row(right));
  }

  private static Operator operator(String symbol) {
    return switch (symbol) {
      case "=" -> Operator.EQUAL;
      case "<=>" -> Operator.NULL_SAFE_EQUAL;
      case "<>" -> Operator.NOT_EQUAL;
      case "<" -> Operator.LESS;
      case "<=" -> Operator.AT_MOST;
      case ">" -> Operator.GREATER;
      default -> Operator.AT_LEAST;
    };
  }

  /** A single value is a row of one. */
  private List<Expression> row(Term term) {
    if (term.is("ROW")) {
      return expressions.bind(((Term.Call) term).arguments());
    }
    if (!(term instanceof Term.Subquery)) {
      return List.of(expressions.bind(term));
    }
    Query query = expressions.subquery(term, 0);
    if (query.outputs().size() == 1) {
      return List.of(new Expression.Subquery(query));
    }
    Relation.Derived table = new Relation.Derived(expressions.scope().binding().newId(), query);
    return Field.of(table.id(), query.outputs()).stream()
        .map(field -> BlockBinder.projection(table, List.of(field.output()), List.of()))
        .<Expression>map(Expression.Subquery::new)
        .toList();
  }

  private Expression compare(Operator operator, List<Expression> left, List<Expression> right) {
    if (left.size() != right.size() || left.isEmpty()) {
      throw new NotModelled("a comparison of rows of different lengths");
    }
    if (operator.holds(-1) != operator.holds(1)
        && isUntyped(left.get(0))
        && isUntyped(right.get(0))) {
      throw new NotModelled("the order of user variables, whose types are not known");
    }
    int last = left.size() - 1;
    List<Expression> pairs = new ArrayList<>();
    for (int at = 0; at <= last; at++) {
      pairs.add(SessionZone.compare(operator, left.get(at), right.get(at), dialect));
    }
    if (operator == Operator.EQUAL || operator == Operator.NULL_SAFE_EQUAL) {
      return ExpressionBinder.and(pairs);
    }
    if (operator == Operator.NOT_EQUAL) {
      return ExpressionBinder.or(pairs);
    }
    // The first pair that differs decides.
    Operator strict = operator.holds(-1) ? Operator.LESS : Operator.GREATER;
    Expression rest = pairs.get(last);
    for (int at = last - 1; at >= 0; at--) {
      Expression decides = Expression.Comparison.of(strict, left.get(at), right.get(at), dialect);
      Expression ties =
          Expression.Comparison.of(Operator.EQUAL, left.get(at), right.get(at), dialect);
      rest = ExpressionBinder.or(List.of(decides, ExpressionBinder.and(List.of(ties, rest))));
    }
    return rest;
  }

  private static boolean isUntyped(Expression operand) {
    return operand instanceof Expression.Variable;
  }

  /** Literals of one type make one list. Any other candidate is a comparison of its own. */
  private Expression in(List<Expression> left, List<Term> candidates) {
    Map<SqlType, List<Expression>> lists = new LinkedHashMap<>();
    List<Expression> alternatives = new ArrayList<>();
    for (Term term : candidates) {
      List<Expression> candidate = row(term);
      if (left.size() == 1 && term instanceof Term.Slot) {
        lists.computeIfAbsent(candidate.get(0).type(), type -> new ArrayList<>()).addAll(candidate);
      } else {
        alternatives.add(compare(Operator.EQUAL, left, candidate));
      }
    }
    lists.forEach(
        (type, literals) ->
            alternatives.add(
                new Expression.InList(
                    left.get(0),
                    List.copyOf(literals),
                    Comparisons.between(left.get(0).type(), type, dialect))));
    return ExpressionBinder.or(alternatives);
  }

  private Expression any(Operator operator, List<Expression> left, Term.Call quantified) {
    if (left.size() > 1 && operator != Operator.EQUAL) {
      throw new NotModelled("ANY or ALL of rows");
    }
    Query query = expressions.subquery(CallBinder.arguments(quantified, 1).get(0), left.size());
    List<Comparer> comparers = new ArrayList<>();
    for (int at = 0; at < left.size(); at++) {
      comparers.add(
          Comparisons.between(left.get(at).type(), query.outputs().get(at).type(), dialect));
    }
    return new Expression.Any(operator, left, query, List.copyOf(comparers));
  }
}
