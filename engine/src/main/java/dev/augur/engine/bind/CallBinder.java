package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.function.Casts;
import dev.augur.engine.function.Functions;
import dev.augur.engine.function.Like;
import dev.augur.engine.function.Scalar;
import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Binds scalar operators, functions and the special forms that look like them. */
final class CallBinder {
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "DIV", "%");

  private final ExpressionBinder expressions;
  private final Scope scope;
  private final Dialect dialect;

  CallBinder(ExpressionBinder expressions) {
    this.expressions = expressions;
    scope = expressions.scope();
    dialect = scope.dialect();
  }

  static List<Term> arguments(Term.Call call, int count) {
    if (call.arguments().size() != count) {
      throw new NotModelled(call.name() + " with " + call.arguments().size() + " arguments");
    }
    return call.arguments();
  }

  Expression bind(Term.Call call) {
    String name = call.name();
    String detail = call.detail();
    Expression special = new SessionBinder(expressions).bind(call);
    if (special != null) {
      return special;
    }
    if (call.arguments().stream().anyMatch(CallBinder::isInterval)) {
      return interval(call);
    }
    return switch (name) {
      case "CAST" -> unary(call, from -> Casts.to(detail, from, dialect));
      case "BINARY" -> unary(call, from -> Casts.to("BINARY", from, dialect));
      case "COLLATE" -> unary(call, from -> Casts.collate(detail, from, dialect));
      case "USING" -> unary(call, from -> Casts.using(detail, from, dialect));
      case "_" -> unary(call, from -> Casts.introducer(detail, from, dialect));
      case "LITERAL OF" -> temporalLiteral(call);
      case "LIKE" -> like(call.arguments());
      case "ANY_VALUE" -> expressions.only(call);
      case "VALUES", "VALUE" -> proposed(expressions.only(call));
      case "EXTRACT", "TIMESTAMPADD", "TIMESTAMPDIFF" -> {
        List<Expression> arguments = expressions.bind(call.arguments());
        List<SqlType> types = ExpressionBinder.types(arguments);
        yield new Expression.Call(
            name, arguments, Functions.withUnit(name, detail, types, dialect));
      }
      case "FIELD" -> field(expressions.bind(call.arguments()));
      default -> storedOrBuiltIn(call);
    };
  }

  private Expression storedOrBuiltIn(Term.Call call) {
    Catalog catalog = scope.binding().catalog();
    String database = scope.origin().database();
    Routine stored =
        database == null
            ? null
            : catalog.routine(Routine.Kind.FUNCTION, catalog.name(database, call.detail()));
    List<Expression> arguments = expressions.bind(call.arguments());
    return stored == null
        ? function(call.name(), arguments)
        : FunctionInliner.inline(stored, arguments, scope.binding());
  }

  /**
   * The place of a column's value among literals is a CASE, whose arms are hashed if they are many.
   */
  private Expression field(List<Expression> arguments) {
    if (arguments.size() < 2 || !(arguments.get(0) instanceof Expression.ColumnRef column)) {
      return function("FIELD", arguments);
    }
    List<Expression> candidates = arguments.subList(1, arguments.size());
    SqlType type = candidates.get(0).type();
    boolean alike =
        (type.isInteger() && column.type().isInteger())
            || (type.isString() && column.type().kind() == SqlType.Kind.VARCHAR);
    if (!alike
        || !candidates.stream()
            .allMatch(each -> each instanceof Expression.Literal && each.type().equals(type))) {
      return function("FIELD", arguments);
    }
    List<Expression> places =
        IntStream.rangeClosed(1, arguments.size())
            .<Expression>mapToObj(
                place ->
                    new Expression.Constant(Value.of(place % arguments.size()), SqlType.BIGINT))
            .toList();
    return new Expression.Case(
        candidates.stream()
            .<Expression>map(
                each -> Expression.Comparison.of(Operator.EQUAL, column, each, dialect))
            .toList(),
        places,
        ExpressionBinder.conversions(places, SqlType.BIGINT, dialect),
        SqlType.BIGINT);
  }

  private Expression function(String name, List<Expression> arguments) {
    ScalarFunction function = Functions.resolve(name, ExpressionBinder.types(arguments), dialect);
    return ARITHMETIC.contains(name) && arguments.size() == 2
        ? new Expression.Arithmetic(name, arguments.get(0), arguments.get(1), function)
        : new Expression.Call(name, arguments, function);
  }

  private Expression unary(Term.Call call, Function<SqlType, ScalarFunction> resolve) {
    Expression operand = expressions.only(call);
    return new Expression.Call(call.name(), List.of(operand), resolve.apply(operand.type()));
  }

  /** {@code TIMESTAMP '...'} has as many fraction digits as it shows. */
  private Expression temporalLiteral(Term.Call call) {
    Expression text = expressions.only(call);
    if (call.detail().equals("DATE")) {
      return new Expression.Call("CAST", List.of(text), Casts.to("DATE", text.type(), dialect));
    }
    return function(call.detail(), List.of(text));
  }

  private Expression proposed(Expression operand) {
    if (SessionZone.stored(operand) instanceof Expression.ColumnRef column
        && column.access().isTarget()) {
      return SessionZone.shown(new Expression.Proposed(column.column()), dialect);
    }
    throw new NotModelled("VALUES() of what is not being inserted");
  }

  private static boolean isInterval(Term term) {
    return term.is("INTERVAL") && ((Term.Call) term).arguments().size() == 1;
  }

  private Expression interval(Term.Call call) {
    List<Term> arguments = arguments(call, 2);
    boolean subtract =
        switch (call.name()) {
          case "+", "DATE_ADD", "ADDDATE" -> false;
          case "-", "DATE_SUB", "SUBDATE" -> true;
          default -> throw new NotModelled("INTERVAL in " + call.name());
        };
    int position = isInterval(arguments.get(1)) ? 1 : 0;
    Term.Call interval = (Term.Call) arguments.get(position);
    Expression date = expressions.bind(arguments.get(1 - position));
    Expression amount = expressions.only(interval);
    return new Expression.Call(
        subtract ? "DATE_SUB" : "DATE_ADD",
        List.of(date, amount),
        Functions.interval(subtract, date.type(), amount.type(), interval.detail(), dialect));
  }

  private Expression like(List<Term> arguments) {
    Term.Call escaped = arguments.get(1).is("ESCAPE") ? (Term.Call) arguments.get(1) : null;
    Term pattern = escaped == null ? arguments.get(1) : arguments(escaped, 1).get(0);
    List<Expression> operands = expressions.bind(List.of(arguments.get(0), pattern));
    String usual = dialect.backslashEscapes() ? "\\" : "";
    int escape = escape(escaped == null ? usual : escaped.detail());
    Like like = Like.of(operands.get(0).type(), operands.get(1).type(), dialect);
    // The planner takes the letters that open a pattern for themselves.
    return new Expression.Call(
        Character.isLetterOrDigit(escape) ? "LIKE ESCAPE" : "LIKE",
        operands,
        new Scalar(
            SqlType.BOOLEAN,
            values ->
                values[0].isNull() || values[1].isNull()
                    ? Value.NULL
                    : Value.of(like.matches(values[0], values[1], escape))));
  }

  /** An empty escape means none to MySQL, and the backslash to MariaDB. */
  private int escape(String text) {
    return text.isEmpty() ? (dialect.isMariaDb() ? '\\' : -1) : text.codePointAt(0);
  }
}
