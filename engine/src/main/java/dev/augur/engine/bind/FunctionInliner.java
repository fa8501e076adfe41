package dev.augur.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.ddl.ProgramBody;
import dev.augur.engine.function.Scalar;
import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes a stored function that only reads as one expression. A variable becomes the expression
 * that was last assigned to it, and an {@code IF} a choice between the two ways on.
 */
final class FunctionInliner {
  private final Binding binding;
  private final String database;
  private final SqlType returns;

  private FunctionInliner(Binding binding, String database, SqlType returns) {
    this.binding = binding;
    this.database = database;
    this.returns = returns;
  }

  static Expression inline(Routine routine, List<Expression> arguments, Binding binding) {
    try {
      ProgramBody.Signed function = ProgramBody.of(routine, binding.catalog());
      if (arguments.size() != function.parameters().size()) {
        throw new NotModelled("the number of its arguments");
      }
      FunctionInliner inliner =
          new FunctionInliner(
              binding, routine.name().database(), requireNonNull(function.returns()));
      Map<String, Expression> locals = new HashMap<>();
      for (ProgramBody.Parameter parameter : function.parameters()) {
        declare(
            parameter.name(), inliner.as(parameter.type(), arguments.get(locals.size())), locals);
      }
      return inliner.result(function.body(), locals);
    } catch (NotModelled unknown) {
      throw new NotModelled(
          "the stored function " + routine.name().name() + ", because of " + unknown.reason());
    }
  }

  private Expression result(List<ProgramBody.Step> steps, Map<String, Expression> before) {
    Map<String, Expression> locals = new HashMap<>(before);
    for (int at = 0; at < steps.size(); at++) {
      ProgramBody.Step step = steps.get(at);
      if (step instanceof ProgramBody.Return done) {
        return as(returns, value(done.valueSql(), locals));
      } else if (step instanceof ProgramBody.Branch branch) {
        List<ProgramBody.Step> rest = steps.subList(at + 1, steps.size());
        Function<List<ProgramBody.Step>, Expression> way =
            first ->
                binding
                    .budget()
                    .query(
                        () ->
                            result(Stream.concat(first.stream(), rest.stream()).toList(), locals));
        return choice(
            value(branch.conditionSql(), locals),
            way.apply(branch.then()),
            way.apply(branch.otherwise()));
      } else if (step instanceof ProgramBody.Declare declare) {
        declare(declare.name(), as(declare.type(), value(declare.valueSql(), locals)), locals);
      } else if (step instanceof ProgramBody.Assign assign) {
        locals.put(
            assign.name(),
            as(local(assign.name(), locals).type(), value(assign.valueSql(), locals)));
      } else if (step instanceof ProgramBody.Fetch fetch) {
        locals.putAll(fetched(fetch, locals));
      } else {
        throw new NotModelled("a write, a loop, a handler or a signal");
      }
    }
    throw new NotModelled("a way through it without RETURN");
  }

  private static void declare(String name, Expression value, Map<String, Expression> locals) {
    if (locals.put(name, value) != null) {
      throw new NotModelled("two variables named " + name);
    }
  }

  private static Expression local(String name, Map<String, Expression> locals) {
    Expression value = locals.get(name);
    if (value == null) {
      throw new NotModelled("the unknown variable " + name);
    }
    return value;
  }

  /** A query that finds no row leaves its variables as they were. */
  private Map<String, Expression> fetched(ProgramBody.Fetch fetch, Map<String, Expression> locals) {
    Map<String, Expression> fetched = new HashMap<>();
    for (int at = 0; at < fetch.variables().size(); at++) {
      if (!(query(fetch.sql(), locals) instanceof Query.Block block)
          || block.outputs().size() != fetch.variables().size()) {
        throw new NotModelled("INTO with a set operation, or the wrong number of variables");
      }
      Expression old = local(fetch.variables().get(at), locals);
      Expression found =
          as(
              old.type(),
              new Expression.Subquery(block.withOutputs(List.of(block.outputs().get(at)))));
      fetched.put(
          fetch.variables().get(at),
          old instanceof Expression.Constant none && none.value().isNull()
              ? found
              : choice(ExpressionBinder.exists(query(fetch.sql(), locals)), found, old));
    }
    return fetched;
  }

  private Query query(String sql, Map<String, Expression> locals) {
    Scope scope = scope(sql, locals);
    return QueryBinder.bind(scope.origin().parser().query(), scope);
  }

  private Expression value(String sql, Map<String, Expression> locals) {
    Scope scope = scope(sql, locals);
    return new ExpressionBinder(scope).bind(scope.origin().parser().term());
  }

  /** An expression is evaluated wherever its variable is used, and so perhaps never. */
  private Scope scope(String sql, Map<String, Expression> locals) {
    if (Lexer.code(sql, true).stream().anyMatch(token -> token.is("UPDATE") || token.is("SHARE"))) {
      throw new NotModelled("a locking read");
    }
    return Scope.root(
        binding, SourceText.ofDefinition(sql, database, binding.dialect()).with(locals));
  }

  private Expression as(SqlType type, Expression value) {
    Budget.check(List.of(value));
    if (value.isRandom() || value.hasSideEffects()) {
      throw new NotModelled("a value that differs each time that it is computed");
    }
    if (value.type().equals(type)) {
      return value;
    }
    Dialect dialect = binding.dialect();
    return value instanceof Expression.Constant none && none.value().isNull()
        ? new Expression.Constant(Value.NULL, type)
        : new Expression.Call(
            "CAST",
            List.of(value),
            new Scalar(type, given -> type.assign(given[0], value.type(), dialect)));
  }

  /** Both results have one type. */
  private static Expression choice(Expression condition, Expression then, Expression otherwise) {
    ScalarFunction same = new Scalar(then.type(), given -> given[0]);
    return new Expression.Case(
        List.of(condition), List.of(then, otherwise), List.of(same, same), then.type());
  }
}
