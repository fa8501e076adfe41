package dev.augur.predictor.screen;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.window.Deadline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** Finds the groups of conflicting units that are small enough to be solved as one window. */
final class ConflictGroups {
  private final Neighbours neighbours;
  private final Conflicts conflicts;
  private final Map<Integer, int[]> cold = new HashMap<>();

  ConflictGroups(Neighbours neighbours, Conflicts conflicts) {
    this.neighbours = neighbours;
    this.conflicts = conflicts;
  }

  /** In a small trace: each pivot with all that conflicts connect it to. */
  List<List<Integer>> whole(int[] pivots) {
    return Arrays.stream(pivots)
        .mapToObj(pivot -> List.copyOf(reachedFrom(pivot, neighbours::forLongCycles)))
        .distinct()
        .toList();
  }

  /**
   * In a large trace: the units that lie on cycles around each pivot. Where hot rows connect it to
   * too many, those that it reaches through other rows. Smallest first.
   *
   * @param wanted how many groups with the same kinds of unit are kept
   */
  List<List<Integer>> cores(int[] pivots, int wanted, Deadline deadline) {
    Set<List<Integer>> cores = new LinkedHashSet<>();
    for (int pivot : pivots) {
      deadline.check();
      if (neighbours.isThorough(pivot)) {
        List<Integer> core = coreAround(pivot, neighbours::forLongCycles);
        cores.add(
            core.isEmpty()
                ? coreAround(pivot, unit -> cold.computeIfAbsent(unit, neighbours::onColdRows))
                : core);
      }
    }
    Map<Long, Integer> alike = new HashMap<>();
    List<List<Integer>> kept = new ArrayList<>();
    for (List<Integer> core : cores) {
      long kinds = core.stream().mapToLong(unit -> conflicts.of(unit).kind()).distinct().sum();
      if (alike.merge(Hashes.mix(kinds, core.size()), 1, Integer::sum) <= wanted) {
        kept.add(core);
      }
    }
    kept.sort(Comparator.comparingInt(List::size));
    return kept;
  }

  /** Leaves out the units with fewer than two neighbours, until there are none. */
  private static List<Integer> coreAround(int pivot, IntFunction<int[]> near) {
    NavigableSet<Integer> group = reachedFrom(pivot, near);
    Map<Integer, Set<Integer>> edges = new HashMap<>();
    for (int unit : group) {
      for (int other : near.apply(unit)) {
        edges.computeIfAbsent(unit, unused -> new HashSet<>()).add(other);
        edges.computeIfAbsent(other, unused -> new HashSet<>()).add(unit);
      }
    }
    for (boolean shrunk = true; shrunk; ) {
      shrunk =
          group.removeIf(
              unit ->
                  edges.getOrDefault(unit, Set.of()).stream().filter(group::contains).count() < 2);
    }
    return List.copyOf(group);
  }

  /** None if they are too many. */
  private static NavigableSet<Integer> reachedFrom(int pivot, IntFunction<int[]> near) {
    NavigableSet<Integer> group = new TreeSet<>(List.of(pivot));
    Deque<Integer> pending = new ArrayDeque<>(group);
    while (!pending.isEmpty() && group.size() <= Screen.SMALL_TRACE) {
      for (int other : near.apply(pending.remove())) {
        if (group.add(other)) {
          pending.add(other);
        }
      }
    }
    return group.size() <= Screen.SMALL_TRACE ? group : new TreeSet<>();
  }
}
