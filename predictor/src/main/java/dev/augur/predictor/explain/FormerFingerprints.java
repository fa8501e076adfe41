package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.window.Execution;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The fingerprints under which baselines of version 1 hold races: a hash of the shapes and the keys
 * on one cycle. An entry also accepted every other cycle through its conflicts. Thread-safe.
 */
final class FormerFingerprints {
  private final Map<List<String>, Set<Side>> conflictsOfRace = new ConcurrentHashMap<>();
  private final Map<Side, Set<Set<Side>>> cyclesThrough = new ConcurrentHashMap<>();
  private final Map<List<String>, Set<Set<Side>>> cyclesOfRace = new ConcurrentHashMap<>();
  private final Map<Set<Side>, String> fingerprints = new ConcurrentHashMap<>();

  /** One edge, as code. */
  private record Side(String reader, String writer, List<String> kindOfRow) {
    static Side of(Execution execution, Dependency edge) {
      return new Side(
          execution.moves().get(edge.reader()).step().bound().shape().normalized(),
          execution.moves().get(edge.writer()).step().bound().shape().normalized(),
          requireNonNull(edge.subject()).kindOfRow());
    }

    /** Version 1 blamed the last write of a missed row, which need not be the one that adds it. */
    static Side conflictOf(Execution execution, Dependency edge) {
      Side exact = of(execution, edge);
      return requireNonNull(edge.subject()).seen() == null
          ? new Side(exact.reader, "", exact.kindOfRow)
          : exact;
    }
  }

  /** Notes cycles that version 1 might have shown for the race with these parts. */
  void addRace(List<String> parts, Execution execution, List<List<Dependency>> cycles) {
    for (List<Dependency> cycle : cycles) {
      add(cyclesOfRace, parts, sidesOf(execution, cycle));
      if (!cycle.isEmpty()) {
        add(conflictsOfRace, parts, Side.conflictOf(execution, cycle.get(0)));
      }
    }
  }

  /** Notes a cycle that begins with a stale read on which its unit may act. */
  void addCycle(Execution execution, List<Dependency> cycle) {
    add(cyclesThrough, Side.conflictOf(execution, cycle.get(0)), sidesOf(execution, cycle));
  }

  private static <K, V> void add(Map<K, Set<V>> sets, K key, V value) {
    sets.computeIfAbsent(key, unused -> ConcurrentHashMap.newKeySet()).add(value);
  }

  private static Set<Side> sidesOf(Execution execution, List<Dependency> cycle) {
    return cycle.stream()
        .filter(edge -> edge.subject() != null)
        .map(edge -> Side.of(execution, edge))
        .collect(Collectors.toSet());
  }

  List<String> of(List<String> parts) {
    return Stream.concat(
            cyclesOfRace.getOrDefault(parts, Set.of()).stream(),
            conflictsOfRace.getOrDefault(parts, Set.of()).stream()
                .flatMap(conflict -> cyclesThrough.getOrDefault(conflict, Set.of()).stream()))
        .distinct()
        .map(cycle -> fingerprints.computeIfAbsent(cycle, FormerFingerprints::ofCycle))
        .distinct()
        .sorted()
        .toList();
  }

  private static String ofCycle(Set<Side> cycle) {
    return of(
        "race",
        cycle.stream().flatMap(side -> Stream.of(side.reader, side.writer)),
        cycle.stream().flatMap(side -> side.kindOfRow.stream().skip(1)));
  }

  static String of(String purpose, Stream<String> shapes, Stream<String> keys) {
    return Fingerprints.of(
        Stream.concat(
                Stream.of(purpose),
                Stream.concat(shapes.distinct().sorted(), keys.distinct().sorted()))
            .toList());
  }
}
