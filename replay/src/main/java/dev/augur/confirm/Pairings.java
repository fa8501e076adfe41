package dev.augur.confirm;

import static java.util.stream.Collectors.toSet;

import dev.augur.confirm.copy.RecordedPast;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The pairs of requests that are worth racing although the model proposed no race for them. */
final class Pairings {
  /** How many requests stand for all those that run the same code. */
  private static final int INSTANCES = 3;

  private Pairings() {}

  private record Kind(String route, Set<String> writeShapes) {}

  private record Instance(Visit visit, int number, Set<List<Object>> rows) {}

  private record Pairing(int priority, List<Integer> requests) {}

  /** The most promising come first. Each is two ids, the earlier first, or one id twice. */
  static List<List<Integer>> of(Collection<Visit> visits, RecordedPast past) {
    Map<Kind, Integer> counts = new HashMap<>();
    List<Instance> instances = new ArrayList<>();
    for (Visit visit : visits) {
      int number =
          counts.merge(new Kind(visit.request().route(), visit.writeShapes()), 1, Integer::sum) - 1;
      if (!visit.isHarmless() && number < INSTANCES) {
        instances.add(
            new Instance(
                visit,
                number,
                past.changesOf(visit.id()).stream()
                    .map(change -> List.of(change.table(), change.key()))
                    .collect(toSet())));
      }
    }
    List<Pairing> pairings = new ArrayList<>();
    for (int first = 0; first < instances.size(); first++) {
      for (Instance second : instances.subList(first, instances.size())) {
        Instance one = instances.get(first);
        int promise = promise(one, second);
        if (promise >= 0) {
          pairings.add(
              new Pairing(
                  promise + Math.max(one.number(), second.number()),
                  List.of(one.visit().id(), second.visit().id())));
        }
      }
    }
    return pairings.stream()
        .sorted(Comparator.comparingInt(Pairing::priority))
        .map(Pairing::requests)
        .toList();
  }

  /** Less is better, and -1 is not worth it. */
  private static int promise(Instance one, Instance other) {
    Visit first = one.visit();
    Visit second = other.visit();
    if (one == other) {
      return first.written().isEmpty() ? -1 : 0;
    }
    if (!Collections.disjoint(one.rows(), other.rows())) {
      return 1;
    }
    if (!Collections.disjoint(first.written(), second.written())) {
      return 2;
    }
    boolean firstFeedsSecond = !Collections.disjoint(first.written(), second.reached());
    // A request that wrote nothing may have been turned away by what the first had done.
    boolean secondFeedsFirst =
        second.written().isEmpty() || !Collections.disjoint(second.written(), first.reached());
    return firstFeedsSecond && secondFeedsFirst ? 3 : -1;
  }
}
