package dev.augur.predictor.explain;

import dev.augur.predictor.window.Execution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the cycles through an edge. */
final class Cycles {
  private Cycles() {}

  /** Each cycle of two units, and the lightest of any length; the clearest first. */
  static List<List<Dependency>> through(
      Dependency start, List<Dependency> edges, Execution execution) {
    int home = execution.moves().get(start.from()).unit();
    int away = execution.moves().get(start.to()).unit();
    List<List<Dependency>> cycles = new ArrayList<>();
    // Edges are many and their weights few, so each is weighed once and none is compared.
    Map<Integer, List<List<Dependency>>> byWeight = new TreeMap<>();
    for (Dependency back : edges) {
      if (execution.moves().get(back.from()).unit() == away
          && execution.moves().get(back.to()).unit() == home) {
        boolean writes = execution.moves().get(back.reader()).step().writes();
        byWeight
            .computeIfAbsent(
                2 * weightOf(back, start) + (writes ? 0 : 1), unused -> new ArrayList<>())
            .add(List.of(start, back));
      }
    }
    byWeight.values().forEach(cycles::addAll);
    if (execution.window().size() > 2) {
      List<Dependency> lightest = lightest(start, edges, execution);
      if (lightest != null && lightest.size() > 2) {
        cycles.add(lightest);
        cycles.sort(Comparator.comparingInt(Cycles::weightOf));
      }
    }
    return cycles;
  }

  /** Those of {@link #through} that weigh least. */
  static List<List<Dependency>> lightestThrough(
      Dependency start, List<Dependency> edges, Execution execution) {
    List<List<Dependency>> all = through(start, edges, execution);
    int least = all.isEmpty() ? 0 : weightOf(all.get(0));
    return all.stream().takeWhile(cycle -> weightOf(cycle) == least).toList();
  }

  private static @Nullable List<Dependency> lightest(
      Dependency start, List<Dependency> edges, Execution execution) {
    int home = execution.moves().get(start.from()).unit();
    record Route(List<Dependency> edges, int weight) {}
    int[] weights = edges.stream().mapToInt(next -> weightOf(next, start)).toArray();
    Map<Integer, Route> routes = new HashMap<>();
    routes.put(execution.moves().get(start.to()).unit(), new Route(List.of(start), 0));
    for (boolean improved = true; improved; ) {
      improved = false;
      for (int at = 0; at < weights.length; at++) {
        Dependency next = edges.get(at);
        int from = execution.moves().get(next.from()).unit();
        int to = execution.moves().get(next.to()).unit();
        Route route = from == home ? null : routes.get(from);
        Route best = routes.get(to);
        if (route != null && (best == null || route.weight + weights[at] < best.weight)) {
          List<Dependency> longer = new ArrayList<>(route.edges);
          longer.add(next);
          routes.put(to, new Route(longer, route.weight + weights[at]));
          improved = true;
        }
      }
    }
    Route cycle = routes.get(home);
    return cycle == null ? null : cycle.edges;
  }

  /** Whether its edges concern different tables or kinds of row. */
  static boolean isMixed(List<Dependency> cycle) {
    List<Dependency.Subject> subjects =
        cycle.stream().map(Dependency::subject).filter(Objects::nonNull).toList();
    return subjects.stream().anyMatch(subject -> !subject.isAlike(subjects.get(0)));
  }

  /** A cycle on one row is clearer than one on a table, and that than one across tables. */
  static int weightOf(List<Dependency> cycle) {
    int weight = 0;
    for (Dependency edge : cycle) {
      weight += weightOf(edge, cycle.get(0));
    }
    return weight;
  }

  private static int weightOf(Dependency edge, Dependency start) {
    Dependency.Subject first = start.subject();
    Dependency.Subject subject = edge.subject();
    int weight = 2 * edge.weight();
    if (first == null || subject == null || subject.isSameRow(first)) {
      return weight;
    }
    return weight + (subject.isAlike(first) ? 1 : 2);
  }
}
