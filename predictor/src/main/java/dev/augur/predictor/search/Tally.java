package dev.augur.predictor.search;

import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explore.Drop;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.screen.Site;
import dev.augur.predictor.window.Window;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** What some searches found, and what they left open. For one thread. */
public final class Tally {
  private final Map<Object, Race> races = new LinkedHashMap<>();
  private final Map<String, Collision> collisions = new LinkedHashMap<>();
  private final Map<Gap, Long> gaps = new EnumMap<>(Gap.class);
  final Map<Drop, Long> droppedSchedules = new EnumMap<>(Drop.class);
  final Set<String> undecided = new LinkedHashSet<>();

  /** The numbers of the units that were in a window that was searched. */
  final Set<Integer> searched = new HashSet<>();

  /** Those of the other instances of a site that was searched. */
  final Set<Integer> represented = new HashSet<>();

  /** Those of a site of which no instance was searched, and why. */
  final Map<Integer, Gap> passedOver = new HashMap<>();

  long windows;
  long schedules;
  long assertions;
  long iterations;
  Duration generation = Duration.ZERO;
  Duration solving = Duration.ZERO;

  /** The sites whose search ended. */
  long sites;

  void add(Race race) {
    races.merge(race.key(), race, BinaryOperator.minBy(Race.CLEAREST_FIRST));
  }

  void add(Collision collision) {
    collisions.putIfAbsent(collision.site().fingerprint(), collision);
  }

  void add(Gap gap, long count) {
    if (count > 0) {
      gaps.merge(gap, count, Long::sum);
    }
  }

  void addSearched(Window window) {
    windows++;
    window.units().stream()
        .filter(unit -> !Twins.isTwin(unit))
        .forEach(unit -> searched.add(unit.number()));
  }

  void passOver(Site site, Gap why) {
    site.instances().forEach(members -> members.forEach(unit -> passedOver.putIfAbsent(unit, why)));
  }

  void leaveUndecided(String reason) {
    undecided.add(reason);
    add(Gap.NOT_MODELLED, 1);
  }

  void addAll(Tally other) {
    other.races.values().forEach(this::add);
    other.collisions.values().forEach(this::add);
    other.gaps.forEach(this::add);
    other.droppedSchedules.forEach((drop, count) -> droppedSchedules.merge(drop, count, Long::sum));
    undecided.addAll(other.undecided);
    searched.addAll(other.searched);
    represented.addAll(other.represented);
    other.passedOver.forEach(passedOver::putIfAbsent);
    windows += other.windows;
    schedules += other.schedules;
    assertions += other.assertions;
    iterations += other.iterations;
    generation = generation.plus(other.generation);
    solving = solving.plus(other.solving);
    sites += other.sites;
  }

  /** One for each key, clearest first. */
  public List<Race> races() {
    return races.values().stream().sorted(Race.CLEAREST_FIRST).toList();
  }

  public List<Collision> collisions() {
    return List.copyOf(collisions.values());
  }

  boolean has(Predicate<Race> wanted) {
    return races.values().stream().anyMatch(wanted);
  }

  Map<Gap, Long> gaps() {
    return Collections.unmodifiableMap(gaps);
  }

  long count(Gap gap) {
    return gaps.getOrDefault(gap, 0L);
  }

  public Statistics statistics(Duration rerun, Duration total) {
    return new Statistics(assertions, iterations, generation, solving, schedules, rerun, total);
  }
}
