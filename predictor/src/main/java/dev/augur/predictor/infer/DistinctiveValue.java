package dev.augur.predictor.infer;

import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import org.jspecify.annotations.Nullable;

/** A value too unusual to recur by chance, such as a token or 30417, comes back anywhere. */
final class DistinctiveValue implements FlowRule {
  private static final int SHORTEST_TEXT = 8;
  private static final int FEWEST_DIGITS = 4;

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    return isDistinctive(literal) ? earlier.anyCellEqualTo(use.slot(), literal) : null;
  }

  /** Words such as "completed", round numbers and times recur without flowing. */
  static boolean isDistinctive(Value value) {
    Value current = value.current();
    if (current instanceof Value.Int || current instanceof Value.Decimal) {
      return current.toDecimal().stripTrailingZeros().precision() >= FEWEST_DIGITS;
    }
    if (current instanceof Value.Bytes bytes) {
      return bytes.bytes().length >= SHORTEST_TEXT;
    }
    return current instanceof Value.Text text
        && text.text().length() >= SHORTEST_TEXT
        && FreshValues.mixesLettersAndDigits(text.text());
  }
}
