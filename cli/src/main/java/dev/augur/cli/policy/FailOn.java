package dev.augur.cli.policy;

import dev.augur.predictor.result.Rank;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** What fails a run: findings of a rank or above and, if asked for, hazards. */
public enum FailOn {
  HIGH,
  MEDIUM,
  LOW,
  NONE,
  HAZARDS;

  /**
   * What was chosen, with the usual threshold unless that names one.
   *
   * @param everyRank whether any race answers the user's question, as under {@code --literal}
   */
  public static Set<FailOn> orUsual(Collection<FailOn> chosen, boolean everyRank) {
    Set<FailOn> all = new HashSet<>(chosen);
    if (Set.of(HAZARDS).containsAll(chosen)) {
      all.add(everyRank ? LOW : MEDIUM);
    }
    return all;
  }

  /** Of several thresholds, the lowest holds. */
  static boolean fails(Set<FailOn> chosen, Rank rank) {
    if (chosen.contains(LOW)) {
      return true;
    }
    return switch (rank) {
      case HIGH -> chosen.contains(HIGH) || chosen.contains(MEDIUM);
      case MEDIUM -> chosen.contains(MEDIUM);
      case LOW -> false;
    };
  }
}
