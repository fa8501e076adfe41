package dev.augur.predictor.explain;

import dev.augur.engine.bind.Shape;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.window.Execution;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The fingerprints under which baselines of version 1 hold races: a hash of the shapes and the keys
 * on one cycle, which may be any cycle through a race's stale read. Thread-safe.
 */
final class FormerFingerprints {
  private final Map<List<String>, Set<Set<Side>>> cycles = new ConcurrentHashMap<>();

  /** One edge. */
  private record Side(Shape from, Shape to, List<String> kindOfRow) {}

  /** Notes that a race with these parts lies on the cycle. */
  void add(List<String> parts, Execution execution, List<Dependency> cycle) {
    Set<Side> sides = new HashSet<>();
    for (Dependency edge : cycle) {
      Dependency.Subject subject = edge.subject();
      if (subject != null) {
        sides.add(
            new Side(
                execution.moves().get(edge.from()).step().bound().shape(),
                execution.moves().get(edge.to()).step().bound().shape(),
                subject.kindOfRow()));
      }
    }
    cycles.computeIfAbsent(parts, unused -> ConcurrentHashMap.newKeySet()).add(sides);
  }

  List<String> of(List<String> parts) {
    return cycles.getOrDefault(parts, Set.of()).stream()
        .map(
            sides ->
                of(
                    "race",
                    sides.stream()
                        .flatMap(side -> Stream.of(side.from, side.to))
                        .map(Shape::normalized),
                    sides.stream().flatMap(side -> side.kindOfRow.stream().skip(1))))
        .distinct()
        .sorted()
        .toList();
  }

  static String of(String purpose, Stream<String> shapes, Stream<String> keys) {
    return Fingerprints.of(
        Stream.concat(
                Stream.of(purpose),
                Stream.concat(shapes.distinct().sorted(), keys.distinct().sorted()))
            .toList());
  }
}
