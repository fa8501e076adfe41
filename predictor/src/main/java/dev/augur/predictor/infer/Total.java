package dev.augur.predictor.infer;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an application adds up over the rows of a result.
 *
 * @param factors the outputs that it multiplies in each row. With none, it counts the rows
 * @param scale the decimal places to which it rounds
 */
public record Total(List<Integer> factors, boolean averaged, int scale) implements Flow.Answer {
  @Override
  public boolean uses(int output) {
    return factors.contains(output);
  }

  @Override
  public @Nullable Value valueIn(Outcome outcome) {
    if (!(outcome.result() instanceof Result.Rows rows) || (averaged && rows.rows().isEmpty())) {
      return null;
    }
    BigDecimal sum = BigDecimal.ZERO;
    for (Value[] row : rows.rows()) {
      BigDecimal product = BigDecimal.ONE;
      for (int factor : factors) {
        product = product.multiply(row[factor].toDecimal());
      }
      sum = sum.add(product);
    }
    return Value.of(
        sum.divide(
            BigDecimal.valueOf(averaged ? rows.rows().size() : 1), scale, RoundingMode.HALF_UP));
  }
}
