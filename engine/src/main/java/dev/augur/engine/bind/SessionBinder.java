package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.function.Functions;
import dev.augur.engine.function.Scalar;
import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.function.ZoneShift;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds variables, and the functions whose value comes from the server or the session. */
final class SessionBinder {
  private final ExpressionBinder expressions;
  private final Scope scope;
  private final SqlType text;

  SessionBinder(ExpressionBinder expressions) {
    this.expressions = expressions;
    scope = expressions.scope();
    text = SqlType.text(scope.dialect().connectionCollation());
  }

  /** Null for any other call. */
  @Nullable Expression bind(Term.Call call) {
    String name = call.name();
    boolean hasSequences = scope.dialect().isMariaDb();
    return switch (name) {
      case "@" -> new Expression.Variable(call.detail(), text);
      case ":=" -> new Expression.SetVariable(call.detail(), expressions.only(call));
      case "@@" -> systemVariable(call.detail());
      case "NOW", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP" -> dateTime("NOW", call);
      case "SYSDATE", "UTC_TIMESTAMP" -> dateTime(name, call);
      case "CURDATE", "CURRENT_DATE" -> fromClock("CURDATE", "DATE", 0);
      case "UTC_DATE" -> fromClock(name, "DATE", 0);
      case "CURTIME", "CURRENT_TIME" -> fromClock("CURTIME", "TIME", digits(call));
      case "UTC_TIME" -> fromClock(name, "TIME", digits(call));
      case "UNIX_TIMESTAMP" ->
          call.arguments().isEmpty()
              ? clock(name, 0, SqlType.BIGINT, SessionBinder::epochSeconds)
              : null;
      case "RAND" -> random(call, SqlType.DOUBLE, bits -> new Value.Real((bits >>> 11) * 0x1p-53));
      case "UUID" -> random(call, text, SessionBinder::uuid);
      case "SYS_GUID" -> random(call, text, bits -> Value.of(uuid(bits).text().replace("-", "")));
      case "UUID_SHORT" -> random(call, SqlType.UNSIGNED, bits -> Value.of(bits >>> 1));
      case "DATABASE", "SCHEMA" -> constant(scope.origin().database());
      case "VERSION" -> constant(scope.dialect().server().version());
      case "SLEEP" -> new Expression.Constant(Value.of(0), SqlType.BIGINT);
      case "LAST_INSERT_ID" -> session(call, Math.min(1, call.arguments().size()));
      case "ROW_COUNT", "FOUND_ROWS", "RELEASE_ALL_LOCKS" -> session(call, 0);
      case "NEXTVAL" -> hasSequences ? new Expression.Draw(sequence(call)) : null;
      case "LASTVAL" -> hasSequences ? lastDrawn(sequence(call)) : null;
      case "CONNECTION_ID" ->
          new Expression.ServerCall(
              name,
              Expression.ServerCall.Kind.CONNECTION,
              new Scalar(SqlType.UNSIGNED, now -> Value.TRUE));
      case "RELEASE_LOCK", "IS_FREE_LOCK", "IS_USED_LOCK" -> session(call, 1);
      case "GET_LOCK" -> session(call, 2);
      default -> null;
    };
  }

  private TableName sequence(Term.Call call) {
    if (CallBinder.arguments(call, 1).get(0) instanceof Term.Name name) {
      return scope.tableName(name);
    }
    throw new NotModelled(call.name() + " of what is no sequence");
  }

  private Expression lastDrawn(TableName sequence) {
    return new Expression.SessionCall(
        SessionFunction.LASTVAL, List.of(constant(sequence.toString())), SqlType.BIGINT);
  }

  private Expression systemVariable(String name) {
    if (name.matches("(session\\.)?(identity|last_insert_id)")) {
      return session(Term.Call.of("LAST_INSERT_ID"), 0);
    }
    throw new NotModelled("the system variable @@" + name);
  }

  private Expression session(Term.Call call, int count) {
    return new Expression.SessionCall(
        SessionFunction.valueOf(call.name()),
        expressions.bind(CallBinder.arguments(call, count)),
        call.is("LAST_INSERT_ID") ? SqlType.UNSIGNED : SqlType.BIGINT);
  }

  private Expression constant(@Nullable String value) {
    return new Expression.Constant(value == null ? Value.NULL : Value.of(value), text);
  }

  private int digits(Term.Call call) {
    if (call.arguments().isEmpty()) {
      return 0;
    }
    long digits = scope.origin().pin(call.arguments().get(0), "a precision").toLong();
    if (digits < 0 || digits > 6) {
      throw new NotModelled("a precision of " + digits + " digits");
    }
    return (int) digits;
  }

  private Expression dateTime(String name, Term.Call call) {
    int digits = digits(call);
    return clock(name, digits, SqlType.dateTime(digits), UnaryOperator.identity());
  }

  private Expression fromClock(String name, String function, int digits) {
    ScalarFunction part =
        Functions.resolve(function, List.of(SqlType.dateTime(digits)), scope.dialect());
    return clock(name, digits, part.type(), part::apply);
  }

  private Expression clock(String name, int digits, SqlType type, UnaryOperator<Value> part) {
    ZoneShift shift =
        name.startsWith("UTC") || name.startsWith("UNIX")
            ? ZoneShift.toUtc(type, scope.dialect())
            : ZoneShift.toSession(type, scope.dialect());
    UnaryOperator<Value> local = shift == null ? UnaryOperator.identity() : shift::apply;
    return new Expression.ServerCall(
        name + "(" + digits + ")" + (shift == null ? "" : shift.to()),
        Expression.ServerCall.Kind.CLOCK,
        new Scalar(
            type, now -> part.apply(((DateTime) local.apply(now[0].current())).truncated(digits))));
  }

  private static Expression random(Term.Call call, SqlType type, Function<Long, Value> fromBits) {
    CallBinder.arguments(call, 0);
    return new Expression.ServerCall(
        call.name(),
        Expression.ServerCall.Kind.RANDOM,
        new Scalar(type, bits -> fromBits.apply(bits[0].toLong())));
  }

  private static Value epochSeconds(Value now) {
    return Value.of(((DateTime) now).epochMicros() / 1_000_000);
  }

  /** A UUID of version 1, like the server's. */
  private static Value uuid(long bits) {
    long low = new SplittableRandom(bits).nextLong();
    return Value.of(new UUID((bits & ~0xf000L) | 0x1000, (low >>> 2) | Long.MIN_VALUE).toString());
  }
}
