package dev.augur.junit;

import dev.augur.cli.report.RowOutcomes;
import dev.augur.cli.secret.Masking;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.trace.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The message of a race test that fails. */
final class Failure {
  private static final int MOST_ROWS = 5;

  private Failure() {}

  static String describe(Confirmation found) {
    Confirmation masked = Masking.of(found);
    List<String> lines = new ArrayList<>();
    lines.add(
        (masked.judgement() == Judgement.HARM ? "" : "The race could not be tried. ")
            + masked.summary());
    for (DamagedRow row : RowOutcomes.telling(masked.rows()).stream().limit(MOST_ROWS).toList()) {
      RowOutcomes comparison = RowOutcomes.of(row, false);
      lines.add("  In " + comparison.caption());
      comparison
          .outcomes()
          .forEach(one -> lines.add("    after " + one.order() + ": " + one.row()));
    }
    if (!masked.order().isEmpty()) {
      lines.add("  The order that was forced");
      masked.order().forEach(turn -> lines.add("    " + turn));
    }
    return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
  }
}
