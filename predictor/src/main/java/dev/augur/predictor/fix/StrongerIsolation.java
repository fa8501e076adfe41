package dev.augur.predictor.fix;

import dev.augur.predictor.result.Fix;
import dev.augur.trace.IsolationLevel;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The racing transactions run at REPEATABLE READ, or else at SERIALIZABLE. */
final class StrongerIsolation implements Remedy {
  /** A level orders transactions, and so nothing that spans several. */
  @Override
  public List<Proposal> propose(Defect defect) {
    IsolationLevel weakest =
        defect.execution().moves().stream()
            .map(move -> move.call().level())
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return Stream.of(IsolationLevel.values())
        .filter(level -> level.compareTo(weakest) > 0 && !defect.spansTransactions())
        .map(
            level ->
                Proposal.ofLevel(
                    Fix.Kind.ISOLATION_LEVEL,
                    "Run these transactions at " + level.sql() + ".",
                    level,
                    old -> Collections.max(List.of(level, old))))
        .toList();
  }
}
