package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import java.util.Collections;

/**
 * A request reads a row and marks it, and a lone write of another table comes straight after or in
 * between: the coupon is used up, and the account is credited. Nothing but its place ties that
 * write to the request, so all of them must be under autocommit and within a second. A deletion
 * there is more often a test cleaning up.
 */
final class FollowsAClaim {
  static final String ASSUMPTION =
      "A lone write is taken to be of one request with the read and the update of a row beside it.";
  private static final long LONGEST_GAP_MICROS = 1_000_000;

  private FollowsAClaim() {}

  /** Whether {@code claim}, which acts on a read of its row, and {@code lone} belong together. */
  static boolean joins(Transaction claim, Transaction lone) {
    return claim.isBareWrite()
        && lone.isBareWrite()
        && claim.test == lone.test
        && Math.max(lone.began() - claim.ended(), claim.began() - lone.ended())
            <= LONGEST_GAP_MICROS
        && Collections.disjoint(
            claim.first().footprint().writes(), lone.first().footprint().writes())
        && RowWrite.allOf(claim.first()).stream().anyMatch(write -> !write.inserts())
        && !(lone.first().command() instanceof Command.Delete);
  }
}
