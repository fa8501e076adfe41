package dev.augur.engine.evaluate;

import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.SplittableRandom;

/** Computes the value of an expression on the current rows. */
final class Expressions {
  private Expressions() {}

  static Value evaluate(Evaluation run, Expression expression) {
    if (expression instanceof Expression.ColumnRef column) {
      return run.cell(column.access().id(), column.column().position());
    }
    if (expression instanceof Expression.Literal literal) {
      return run.literal(literal.slot());
    }
    if (expression instanceof Expression.Constant constant) {
      return constant.value();
    }
    if (expression instanceof Expression.Arithmetic arithmetic) {
      Value left = run.evaluate(arithmetic.left());
      Value right = run.evaluate(arithmetic.right());
      return apply(arithmetic, arithmetic.function(), left, right);
    }
    return evaluateRarer(run, expression);
  }

  /** Kept apart so that the common cases are small enough to be inlined. */
  private static Value evaluateRarer(Evaluation run, Expression expression) {
    if (expression instanceof Expression.Call call) {
      return apply(call, call.function(), run.evaluate(call.children()));
    }
    if (expression instanceof Expression.DerivedRef column) {
      return run.cell(column.source(), column.position());
    }
    if (expression instanceof Expression.AggregateCall aggregate) {
      return run.cell(aggregate.slot(), 0);
    }
    if (expression instanceof Expression.Window window) {
      return run.cell(window.slot(), 0);
    }
    if (expression instanceof Expression.Condition) {
      return Conditions.truth(run, expression).value();
    }
    if (expression instanceof Expression.Case choice) {
      return choose(run, choice);
    }
    if (expression instanceof Expression.Subquery subquery) {
      return Subqueries.scalar(run, subquery);
    }
    if (expression instanceof Expression.Proposed proposed) {
      return run.proposed(proposed.column());
    }
    if (expression instanceof Expression.ServerCall call) {
      return serverMade(run, call);
    }
    if (expression instanceof Expression.Draw draw) {
      return run.environment().draw(draw.sequence());
    }
    if (expression instanceof Expression.SessionCall call) {
      return run.environment().call(call.function(), run.evaluate(call.children()));
    }
    if (expression instanceof Expression.Variable variable) {
      return run.environment().variable(variable.name());
    }
    if (expression instanceof Expression.SetVariable assignment) {
      Value value = run.evaluate(assignment.value());
      run.environment().setVariable(assignment.name(), value);
      return value;
    }
    throw new IllegalArgumentException(expression + " has no value of its own");
  }

  private static Value choose(Evaluation run, Expression.Case choice) {
    int chosen = Math.max(0, Alternatives.firstTrue(run, choice.conditions()));
    while (chosen < choice.conditions().size() && !run.holds(choice.conditions().get(chosen))) {
      chosen++;
    }
    Expression result = choice.results().get(chosen);
    return apply(result, choice.conversions().get(chosen), run.evaluate(result));
  }

  /** What is computed from made-up values and literals alone is a guess too, and can be learned. */
  private static Value apply(Expression whole, ScalarFunction function, Value... arguments) {
    Value result = function.apply(arguments);
    for (Value argument : arguments) {
      if (argument instanceof ServerMade made
          && !(result instanceof ServerMade)
          && !result.isNull()
          && !whole.contains(Expressions::readsRows)) {
        return made.derived(List.of(function, List.of(arguments)), () -> function.apply(arguments));
      }
    }
    return result;
  }

  private static boolean readsRows(Expression part) {
    return part instanceof Expression.ColumnRef
        || part instanceof Expression.DerivedRef
        || part instanceof Expression.AggregateCall;
  }

  private static Value serverMade(Evaluation run, Expression.ServerCall call) {
    Environment environment = run.environment();
    if (call.kind() != Expression.ServerCall.Kind.RANDOM) {
      return environment.serverMade(
          call.name(), call.type(), call.fromBasis().apply(environment.now()));
    }
    int number = run.nextRandomCall();
    long basis = new SplittableRandom(environment.seed() * 1_000_003 + number).nextLong();
    return environment.serverMade(
        call.name() + "#" + number, call.type(), call.fromBasis().apply(Value.of(basis)));
  }
}
