package dev.augur.predictor.conflict;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.LockMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sorts a table's patterns into families, which the screen treats as one. The shapes of one code
 * site are a family. So is a crowd: many sites that use the same columns in the same way. Comparing
 * each of those with every other would cost the square of their number, and find the same conflict.
 */
final class Families {
  /** Up to so many alike code sites are each compared with every other. */
  private static final int CROWD = 16;

  /** All that decides which patterns a pattern conflicts with, and on which rows. */
  private record Conduct(
      Table table,
      BitSet reads,
      BitSet filters,
      BitSet writes,
      Set<Integer> pins,
      LockMode lockMode,
      List<Boolean> traits) {
    Conduct(Pattern pattern, BitSet changing) {
      this(
          pattern.table,
          within(pattern.reads, changing),
          within(pattern.filters, changing),
          pattern.writes,
          pattern.pins.keySet(),
          pattern.lockMode,
          List.of(pattern.inserts, pattern.deletes, pattern.observes, pattern.namesRows));
    }
  }

  private Families() {}

  /** Gives each of one table's patterns its {@link Pattern#leader}. */
  static void assign(List<Pattern> patterns) {
    BitSet changing = new BitSet();
    patterns.forEach(pattern -> changing.or(pattern.writes));
    Map<Conduct, List<Pattern>> alike = new HashMap<>();
    for (Pattern pattern : patterns) {
      alike
          .computeIfAbsent(new Conduct(pattern, changing), unused -> new ArrayList<>())
          .add(pattern);
    }
    for (List<Pattern> members : alike.values()) {
      Map<Long, Pattern> bySite = new HashMap<>();
      members.forEach(pattern -> bySite.putIfAbsent(pattern.site, pattern));
      for (Pattern pattern : members) {
        pattern.crowded = bySite.size() > CROWD;
        pattern.leader =
            pattern.crowded ? members.get(0) : requireNonNull(bySite.get(pattern.site));
      }
    }
  }

  private static BitSet within(BitSet columns, BitSet others) {
    BitSet common = (BitSet) columns.clone();
    common.and(others);
    return common;
  }
}
