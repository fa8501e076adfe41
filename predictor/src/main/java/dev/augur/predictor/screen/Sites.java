package dev.augur.predictor.screen;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Collects sets of units into their sites. Thread-safe. */
final class Sites {
  private final Map<Long, Site> bySignature = new ConcurrentHashMap<>();
  private final int wanted;
  private final Map<Integer, Integer> turns;

  /** {@code wanted} is how many instances of each will be searched. */
  Sites(int wanted, Map<Integer, Integer> turns) {
    this.wanted = wanted;
    this.turns = turns;
  }

  void add(long signature, boolean hazardsOnly, List<Integer> members) {
    int turn = 0;
    for (Integer member : members) {
      turn = Math.max(turn, turns.getOrDefault(member, 0));
    }
    bySignature
        .computeIfAbsent(
            hazardsOnly ? ~signature : signature,
            unused -> new Site(signature, hazardsOnly, wanted))
        .add(members, turn);
  }

  /** Those whose units ran closest together come first. */
  List<Site> sorted() {
    return bySignature.values().stream().sorted(Site.ORDER).toList();
  }
}
