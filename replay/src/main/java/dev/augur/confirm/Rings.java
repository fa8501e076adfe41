package dev.augur.confirm;

import static java.util.Objects.requireNonNull;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.TableLinks;
import dev.augur.confirm.race.Contest;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds three requests of which each changes what the next reads. No two of them race, and the
 * model misses the ring if the recording turned the last one away before it wrote.
 */
final class Rings {
  private final Set<List<Integer>> tried = new HashSet<>();

  /** For each request, those whose reads it changes although they change none of its own. */
  private final Map<Integer, Set<Integer>> influenced = new TreeMap<>();

  /** The tables that each request was seen to write, but did not write in the recording. */
  private final Map<Integer, Set<CopiedTable>> unrecorded = new HashMap<>();

  private final Map<Integer, Visit> visits;
  private final TableLinks links;

  Rings(Map<Integer, Visit> visits, TableLinks links) {
    this.visits = visits;
    this.links = links;
  }

  /** Learns from the serial runs of two different requests. */
  void observe(Visit one, Visit other, Contest contest) {
    tried.add(List.of(one.id(), other.id()));
    tried.add(List.of(other.id(), one.id()));
    for (Visit visit : List.of(one, other)) {
      contest.serially(visit.action()).stream()
          .flatMap(performance -> performance.sent().stream())
          .flatMap(sent -> links.written(sent.gist()).stream())
          .filter(table -> !visit.written().contains(table))
          .forEach(
              table -> unrecorded.computeIfAbsent(visit.id(), id -> new HashSet<>()).add(table));
    }
    boolean oneListens = !contest.sensitiveReads(one.action()).isEmpty();
    if (oneListens == contest.sensitiveReads(other.action()).isEmpty()) {
      influenced
          .computeIfAbsent((oneListens ? other : one).id(), id -> new TreeSet<>())
          .add((oneListens ? one : other).id());
    }
  }

  /**
   * @param hopeful whether a link that was not tried is taken to exist
   */
  List<List<Integer>> all(boolean hopeful) {
    Set<List<Integer>> rings = new LinkedHashSet<>();
    for (int first : influenced.keySet()) {
      for (int second : of(first)) {
        for (int third : of(second)) {
          // The pair of the other two began after the second had run, which turned the third away.
          boolean hidden =
              second < Math.min(first, third)
                  && !Collections.disjoint(
                      unrecorded.getOrDefault(third, Set.of()),
                      requireNonNull(visits.get(first)).reached());
          if (of(third).contains(first)
              || hidden
              || (hopeful && !tried.contains(List.of(third, first)))) {
            rings.add(Stream.of(first, second, third).sorted().toList());
          }
        }
      }
    }
    return List.copyOf(rings);
  }

  private Set<Integer> of(int request) {
    return influenced.getOrDefault(request, Set.of());
  }
}
