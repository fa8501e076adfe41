package dev.augur.predictor.explore;

import org.jspecify.annotations.Nullable;

/** Why a unit cannot go on in a schedule. */
enum Stop {
  /** Its statement would wait for a lock. The order in which it runs later is another schedule. */
  BLOCKED(null),
  HAZARD(Drop.ERROR_OR_MISSED_GUARD),
  FOLLOWS_DIVERGENT_UNIT(Drop.FOLLOWS_DIVERGENT_UNIT),
  USES_DOUBTFUL_WRITE(Drop.USES_DOUBTFUL_WRITE),
  STALE_PICK(Drop.STALE_PICK),
  DERAILED(Drop.DERAILED);

  /** Null if no schedule is lost. */
  final @Nullable Drop drop;

  Stop(@Nullable Drop drop) {
    this.drop = drop;
  }
}
