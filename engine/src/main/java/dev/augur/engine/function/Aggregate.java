package dev.augur.engine.function;

import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.function.Supplier;

/** An aggregate function whose argument types are settled. */
public record Aggregate(SqlType type, Supplier<Accumulator> factory) {
  /** Folds the rows of one group. */
  public interface Accumulator {
    /** Takes one row's arguments, none for {@code COUNT(*)}. It does not keep the array. */
    void add(Value... arguments);

    Value result();
  }

  public Accumulator start() {
    return factory.get();
  }
}
