package dev.augur.predictor.fix;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.LockMode;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.IsolationLevel;
import java.util.List;

/** Inserts that wait for each other's gap locks run at READ COMMITTED, which takes none. */
final class NoGapLocks implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    boolean waitsForGap =
        defect.involved().stream()
            .anyMatch(
                move ->
                    move.call().command() instanceof Command.Insert
                        && LockMode.locksGapsAt(move.call().level()));
    return waitsForGap
        ? List.of(
            Proposal.ofLevel(
                Fix.Kind.READ_COMMITTED,
                "Run these transactions at READ COMMITTED, which locks no gaps.",
                IsolationLevel.READ_COMMITTED,
                level -> IsolationLevel.READ_COMMITTED))
        : List.of();
  }
}
