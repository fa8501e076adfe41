package dev.augur.engine.function;

import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;

/** An operator or function whose argument types are settled. It may be shared between threads. */
public interface ScalarFunction {
  SqlType type();

  /** The result. It neither keeps nor changes the array. May throw SqlError or NotModelled. */
  Value apply(Value... arguments);
}
