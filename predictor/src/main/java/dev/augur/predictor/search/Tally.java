package dev.augur.predictor.search;

import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.result.Statistics;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What some searches found, and what they left open. For one thread. */
public final class Tally {
  private final Map<Object, Race> races = new LinkedHashMap<>();
  private final Map<String, Collision> collisions = new LinkedHashMap<>();
  private final Set<String> undecided = new LinkedHashSet<>();
  long windows;
  long schedules;
  long assertions;
  long iterations;
  Duration generation = Duration.ZERO;
  Duration solving = Duration.ZERO;

  /** Windows in which only the split schedules and some others were run. */
  long partlyExplored;

  /** Sites of which not every instance was searched. */
  long sampledSites;

  long sites;

  /** Sites that the deadline cut off. */
  long unfinishedSites;

  public void add(Race race) {
    races.merge(
        race.key(),
        race,
        (old, fresh) -> Race.CLEAREST_FIRST.compare(fresh, old) < 0 ? fresh : old);
  }

  public void add(Collision collision) {
    collisions.putIfAbsent(collision.site().fingerprint(), collision);
  }

  void leaveUndecided(String reason) {
    undecided.add(reason);
  }

  void addAll(Tally other) {
    other.races.values().forEach(this::add);
    other.collisions.values().forEach(this::add);
    undecided.addAll(other.undecided);
    windows += other.windows;
    schedules += other.schedules;
    assertions += other.assertions;
    iterations += other.iterations;
    generation = generation.plus(other.generation);
    solving = solving.plus(other.solving);
    partlyExplored += other.partlyExplored;
    sampledSites += other.sampledSites;
    sites += other.sites;
    unfinishedSites += other.unfinishedSites;
  }

  /** One for each key, clearest first. */
  public List<Race> races() {
    return races.values().stream().sorted(Race.CLEAREST_FIRST).toList();
  }

  public List<Collision> collisions() {
    return List.copyOf(collisions.values());
  }

  Set<String> undecided() {
    return undecided;
  }

  public Statistics statistics(Duration rerun, Duration total) {
    return new Statistics(assertions, iterations, generation, solving, schedules, rerun, total);
  }
}
