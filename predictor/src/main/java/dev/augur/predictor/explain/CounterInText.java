package dev.augur.predictor.explain;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table of names and values holds a number as text, as a shop's stock in WordPress's meta. The
 * unit moves it by one, or its name says that it is a quantity, so it is computed from the old.
 */
final class CounterInText implements BearingRule {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d{1,6})?");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "(?i)(?<![a-z])(count|counter|total|stock|balance|credits?|points|views|votes|likes|hits|visits|downloads|sales|attempts)(?![a-z])");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Rewrite.allOf(encounter).stream()
        .filter(
            rewrite ->
                NUMBER.matcher(rewrite.old()).matches() && NUMBER.matcher(rewrite.own()).matches())
        .filter(
            rewrite ->
                isStep(rewrite)
                    || QUANTITY
                        .matcher(
                            encounter.subject().kindOfRow().stream()
                                .skip(1)
                                .collect(
                                    Collectors.joining(" ", "", " " + rewrite.column().name())))
                        .find())
        .findFirst()
        .flatMap(
            rewrite ->
                Bearing.of(
                    Bearing.Use.REBUILT,
                    "A number is computed from a stale copy, and stored over the newer one.",
                    List.of(rewrite.column())));
  }

  /** From 0 to 1, or back, is a switch. */
  private static boolean isStep(Rewrite rewrite) {
    BigDecimal old = new BigDecimal(rewrite.old());
    BigDecimal own = new BigDecimal(rewrite.own());
    return old.subtract(own).abs().compareTo(BigDecimal.ONE) == 0
        && old.add(own).compareTo(BigDecimal.ONE) != 0
        && !ColumnRoles.holdsStates(rewrite.column());
  }
}
