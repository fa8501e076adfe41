package dev.augur.engine.function;

import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.function.Function;

/** A function given by its result type and its body. */
public record Scalar(SqlType type, Function<Value[], Value> body) implements ScalarFunction {
  @Override
  public Value apply(Value... arguments) {
    return body.apply(arguments);
  }
}
