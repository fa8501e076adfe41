package dev.augur.predictor.explain;

import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the cycles in a window's violations, and keeps those that are different bugs. */
public final class RaceFinder {
  /** Cycles are sought through so many of an execution's edges. */
  private static final int MOST_STARTS = 64;

  private RaceFinder() {}

  /**
   * Two races between the same two requests also give every mixture of their edges. So a cycle is
   * kept only if no clearer one concerns any of its tables or kinds of row.
   */
  public static List<Race> distinct(List<Execution> violations, Conflicts conflicts) {
    List<Race> all = new ArrayList<>();
    SerialRuns runs = new SerialRuns();
    for (Execution violation : violations) {
      all.addAll(
          racesOf(
              violation,
              cycles(violation, Dependencies.of(violation, runs), MOST_STARTS),
              new Ranking(violation, conflicts.inference()),
              new CodeSites(violation, conflicts)));
    }
    all.sort(Race.CLEAREST_FIRST);
    Map<String, Race> kept = new LinkedHashMap<>();
    Map<List<Unit>, Set<List<String>>> covered = new HashMap<>();
    for (Race race : all) {
      List<Unit> units =
          race.execution().units().stream()
              .sorted()
              .map(race.execution().window().units()::get)
              .toList();
      List<List<String>> subjects =
          race.cycle().stream()
              .map(Dependency::subject)
              .filter(Objects::nonNull)
              .map(Dependency.Subject::kindOfRow)
              .toList();
      Set<List<String>> taken = covered.computeIfAbsent(units, unused -> new HashSet<>());
      if (Collections.disjoint(taken, subjects)
          && (race.isClosed() || taken.isEmpty())
          && kept.putIfAbsent(race.site().fingerprint(), race) == null) {
        taken.addAll(subjects);
      }
    }
    return List.copyOf(kept.values());
  }

  /**
   * Every cycle that explains a violation, for when the clearest may be one that fails nothing.
   *
   * @param ignored a cycle may be ignored for one edge, so others are sought without such edges
   */
  public static List<Race> all(
      List<Execution> violations, Conflicts conflicts, Predicate<CodeSite> ignored) {
    List<Race> all = new ArrayList<>();
    SerialRuns runs = new SerialRuns();
    for (Execution violation : violations) {
      Ranking ranking = new Ranking(violation, conflicts.inference());
      CodeSites sites = new CodeSites(violation, conflicts);
      List<Dependency> edges = Dependencies.of(violation, runs);
      List<List<Dependency>> cycles = cycles(violation, edges, edges.size());
      List<Dependency> heeded = new ArrayList<>(edges);
      heeded.removeIf(edge -> edge.subject() != null && ignored.test(sites.of(List.of(edge))));
      all.addAll(racesOf(violation, cycles, ranking, sites));
      if (heeded.size() < edges.size()) {
        // A cycle that explains less than the best may be none without the ignored edges.
        all.addAll(
            racesOf(violation, cycles(violation, heeded, heeded.size()), ranking, sites).stream()
                .filter(
                    race ->
                        race.isClosed() && unobserved(race.cycle()) <= unobserved(cycles.get(0)))
                .toList());
      }
    }
    return all;
  }

  private static List<Race> racesOf(
      Execution violation, List<List<Dependency>> cycles, Ranking ranking, CodeSites sites) {
    return cycles.stream()
        .map(cycle -> new Race(violation, cycle, ranking, sites.of(cycle)))
        .toList();
  }

  /**
   * Leaves out each race whose every edge, as a pair of statements, is on a clearer race. With n
   * conflicts that have been shown, their n² combinations add nothing.
   *
   * @param races clearest first
   */
  public static List<Race> withoutCombinations(List<Race> races) {
    Set<List<Object>> shown = new HashSet<>();
    List<Race> kept = new ArrayList<>();
    for (Race race : races) {
      if (shown.addAll(race.conflicts()) || race.cycle().isEmpty()) {
        kept.add(race);
      }
    }
    return kept;
  }

  /**
   * Whether a violation rests on a stale read of the site's tables, and of its kinds of row if it
   * names any.
   */
  public static Predicate<Execution> concerning(CodeSite site) {
    SerialRuns runs = new SerialRuns();
    return violation -> {
      for (List<Dependency> cycle :
          cycles(violation, Dependencies.of(violation, runs), MOST_STARTS)) {
        Dependency.Subject subject = cycle.isEmpty() ? null : cycle.get(0).subject();
        List<String> kind = subject == null ? List.of() : subject.kindOfRow();
        if (kind.isEmpty()
            || (site.tables().contains(kind.get(0))
                && site.keys().containsAll(kind.subList(1, kind.size())))) {
          return true;
        }
      }
      return false;
    };
  }

  /** The lightest cycle through each edge that explains a response; never none. */
  private static List<List<Dependency>> cycles(
      Execution execution, List<Dependency> dependencies, int mostStarts) {
    List<Dependency> starts = new ArrayList<>(dependencies);
    starts.sort(Comparator.comparingInt(Dependency::weight).thenComparing(Dependency::kind));
    starts.removeIf(start -> start.kind() == Edge.Kind.SESSION);
    List<List<Dependency>> cycles = new ArrayList<>();
    for (Dependency start : starts.subList(0, Math.min(starts.size(), mostStarts))) {
      boolean wanted =
          cycles.isEmpty() || (start.observed() && start.kind() == Edge.Kind.READ_WRITE);
      List<Dependency> cycle = wanted ? lightestCycle(execution, start, dependencies) : null;
      if (cycle != null) {
        cycles.add(cycle);
      }
    }
    if (cycles.isEmpty()) {
      return List.of(starts.subList(0, Math.min(1, starts.size())));
    }
    long fewestUnobserved = cycles.stream().mapToLong(RaceFinder::unobserved).min().orElseThrow();
    cycles.removeIf(cycle -> unobserved(cycle) > fewestUnobserved);
    return cycles;
  }

  private static long unobserved(List<Dependency> cycle) {
    return cycle.stream().filter(dependency -> !dependency.observed()).count();
  }

  private static @Nullable List<Dependency> lightestCycle(
      Execution execution, Dependency start, List<Dependency> dependencies) {
    int home = execution.moves().get(start.from()).unit();
    record Route(List<Dependency> edges, int weight) {}
    int[] weights = dependencies.stream().mapToInt(next -> Race.weightOf(next, start)).toArray();
    Map<Integer, Route> routes = new HashMap<>();
    routes.put(execution.moves().get(start.to()).unit(), new Route(List.of(start), 0));
    for (boolean improved = true; improved; ) {
      improved = false;
      for (int at = 0; at < weights.length; at++) {
        Dependency next = dependencies.get(at);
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
}
