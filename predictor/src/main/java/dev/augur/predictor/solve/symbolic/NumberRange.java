package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import java.math.BigDecimal;
import java.util.Optional;

/** The numbers that a column holds. */
record NumberRange(BigDecimal lowest, BigDecimal highest) {
  private static final BigDecimal HUGE = BigDecimal.TEN.pow(70);

  /** Empty unless the type is exact and any other number is an error, as linear terms assume. */
  static Optional<NumberRange> of(SqlType type, Dialect dialect) {
    if (!SymbolicExpressions.isExact(type)) {
      return Optional.empty();
    }
    try {
      type.assign(Value.of(HUGE), dialect);
      return Optional.empty();
    } catch (SqlError outOfRange) {
      return Optional.of(
          new NumberRange(
              type.assign(Value.of(HUGE.negate()), dialect.lenient()).toDecimal(),
              type.assign(Value.of(HUGE), dialect.lenient()).toDecimal()));
    }
  }

  boolean contains(BigDecimal middle, BigDecimal radius) {
    return middle.subtract(radius).compareTo(lowest) >= 0
        && middle.add(radius).compareTo(highest) <= 0;
  }

  Formula excludes(SymbolicValue.Sum number) {
    return number
        .compare(Operator.LESS, SymbolicValue.of(Value.of(lowest)).asSum())
        .or(number.compare(Operator.GREATER, SymbolicValue.of(Value.of(highest)).asSum()));
  }
}
