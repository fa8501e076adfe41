package dev.augur.engine.function;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A call that is being resolved: the function's name in upper case, and its arguments' types. */
record Signature(String name, List<SqlType> types, Dialect dialect) {
  static final int MANY = Integer.MAX_VALUE;

  int count() {
    return types.size();
  }

  SqlType type(int index) {
    return types.get(index);
  }

  Signature takes(int count) {
    return takes(count, count);
  }

  Signature takes(int least, int most) {
    if (count() < least || count() > most) {
      throw new NotModelled(name + " with " + count() + " arguments");
    }
    return this;
  }

  NotModelled unknown() {
    return new NotModelled("the function " + name);
  }

  /** A function that gives NULL if any argument is NULL. */
  ScalarFunction returning(SqlType type, Function<Arguments, Value> body) {
    return new Scalar(
        type,
        values -> {
          for (Value value : values) {
            if (value.isNull()) {
              return Value.NULL;
            }
          }
          return body.apply(new Arguments(this, values));
        });
  }

  /** A function that sees NULL arguments. */
  ScalarFunction acceptingNull(SqlType type, Function<Arguments, Value> body) {
    return new Scalar(type, values -> body.apply(new Arguments(this, values)));
  }

  ScalarFunction integer(ToLongFunction<Arguments> body) {
    return returning(SqlType.BIGINT, arguments -> Value.of(body.applyAsLong(arguments)));
  }

  /** The type of a string that does not come from an argument. */
  SqlType plainText() {
    return SqlType.text(dialect.connectionCollation());
  }

  /** The type of a string made from the arguments {@code from} up to {@code to}. */
  SqlType textOf(int from, int to) {
    return CommonType.text(types.subList(from, to), dialect);
  }
}
