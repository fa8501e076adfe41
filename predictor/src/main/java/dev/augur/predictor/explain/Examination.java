package dev.augur.predictor.explain;

import dev.augur.engine.sql.Expression;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.window.Execution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the races of one violation: one for each stale read, on its most harmful cycle. */
final class Examination {
  private final Scene scene;
  private final Execution execution;
  private final Ranking ranking;
  private final Identities identities;
  private final Predicate<Dependency> ignored;
  private final FormerFingerprints former;
  private final CodeSites sites;
  private final Race.Doubts doubts;
  private final List<Race> races = new ArrayList<>();
  private final IdentityHashMap<Dependency, List<List<Dependency>>> lightest =
      new IdentityHashMap<>();

  Examination(
      Scene scene,
      Identities identities,
      Predicate<Dependency> ignored,
      FormerFingerprints former,
      CodeSites sites) {
    this.scene = scene;
    this.identities = identities;
    IdentityHashMap<Dependency, Boolean> known = new IdentityHashMap<>();
    this.ignored = edge -> known.computeIfAbsent(edge, ignored::test);
    this.former = former;
    this.sites = sites;
    execution = scene.execution();
    ranking = new Ranking(scene);
    doubts =
        new Race.Doubts(
            ranking.isBelievable(),
            execution.units().stream()
                .filter(
                    unit -> !new Execution(execution.window(), execution.movesOf(unit)).certain())
                .count(),
            IntStream.range(1, execution.moves().size())
                .filter(at -> scene.move(at).unit() != scene.move(at - 1).unit())
                .count());
  }

  /** Never none. */
  List<Race> races() {
    List<Dependency> starts =
        scene.edges().stream()
            .filter(edge -> edge.subject() != null)
            .sorted(
                Comparator.comparingInt(Dependency::weight)
                    .thenComparing(Dependency::kind)
                    .thenComparing(Dependency::writer))
            .toList();
    List<Dependency> harmless =
        new ArrayList<>(starts.stream().filter(this::isStaleQuery).toList());
    harmless.stream()
        .filter(start -> start.observed() && !scene.recordedWritesAfter(start.reader()).isEmpty())
        .flatMap(start -> lightestThrough(start).stream())
        .forEach(cycle -> former.addCycle(execution, cycle));
    blame(harmless, this::isOvertaken);
    if (races.isEmpty()) {
      blame(harmless, any -> true);
    }
    // Without a stale query to blame, wrong rows come from the order of the writes themselves.
    for (Dependency start : races.isEmpty() ? starts : List.<Dependency>of()) {
      if (!isQuery(start)
          && (addHarmful(start, edge -> !isQuery(edge))
              || (ranking.of(start).use() == Bearing.Use.SWEPT
                  && addHarmful(start, this::matters)))) {
        break;
      }
    }
    boolean harmful = !races.isEmpty();
    harmless.stream()
        .filter(start -> start.observed() && isOvertaken(start))
        .forEach(start -> addHarmless(start, harmful));
    for (int at = 0; races.isEmpty() && at < starts.size(); at++) {
      addHarmless(starts.get(at), false);
    }
    if (races.isEmpty()) {
      List<Dependency> path = starts.subList(0, Math.min(1, starts.size()));
      add(path, ranking.of(path));
    }
    return races;
  }

  /** Takes from {@code queries} those that it blames. */
  private void blame(List<Dependency> queries, Predicate<Dependency> blamed) {
    queries.removeIf(
        start ->
            ranking.of(start).stores() && blamed.test(start) && addHarmful(start, this::matters));
    // A check that forms a cycle only with such a race goes away with it.
    List<Dependency> storing = races.stream().map(race -> race.cycle().get(0)).toList();
    queries.removeIf(
        start ->
            ranking.of(start).use() == Bearing.Use.CHECKED
                && blamed.test(start)
                && (isAnswered(start)
                    || addHarmful(start, edge -> matters(edge) && !storing.contains(edge))));
  }

  private boolean matters(Dependency edge) {
    return ranking.of(edge).matters();
  }

  /** A join misses a new row in each of its tables, and the first stands for the rest. */
  private boolean isAnswered(Dependency check) {
    return ranking.of(check).columns().isEmpty()
        && races.stream()
            .anyMatch(
                race ->
                    race.rank() == Rank.MEDIUM
                        && race.cycle().get(0).reader() == check.reader()
                        && !Cycles.isMixed(race.cycle()));
  }

  /**
   * Whether the other's write comes before the reader has finished acting on its read. A unit that
   * was done by then, as one that locks its row is, has nothing to mend.
   */
  private boolean isOvertaken(Dependency stale) {
    List<Expression.ColumnRef> stored = ranking.of(stale).stored();
    boolean open = false;
    for (int at : scene.after(stale.reader())) {
      Step step = scene.move(at).step();
      open |=
          stored.stream()
              .anyMatch(
                  target -> step.footprint().writes().contains(target.access().table().name()));
      if (at > stale.writer() && (open || stored.isEmpty())) {
        return true;
      }
      open &= step.leavesOpen();
    }
    return stale.writer() < stale.reader();
  }

  private boolean isQuery(Dependency edge) {
    return edge.subject() != null && !scene.move(edge.reader()).step().writes();
  }

  private boolean isStaleQuery(Dependency edge) {
    return edge.kind() == Edge.Kind.READ_WRITE && isQuery(edge);
  }

  /** The clearest first, but one that the user ignores stands for no other. */
  private List<List<Dependency>> cycles(Dependency start, Predicate<Dependency> usable) {
    List<Dependency> heeded = new ArrayList<>();
    List<Dependency> all = new ArrayList<>();
    for (Dependency edge : scene.edges()) {
      if (scene.move(edge.from()).unit() != scene.move(start.from()).unit() && usable.test(edge)) {
        all.add(edge);
        if (!ignored.test(edge)) {
          heeded.add(edge);
        }
      }
    }
    List<List<Dependency>> cycles = Cycles.through(start, heeded, execution);
    if (heeded.size() < all.size()) {
      cycles.addAll(Cycles.through(start, all, execution));
    }
    return cycles;
  }

  private boolean addHarmful(Dependency start, Predicate<Dependency> usable) {
    for (List<Dependency> cycle : cycles(start, usable)) {
      Ranking.Judgement judgement = ranking.of(cycle);
      if (judgement.rank() != Rank.LOW) {
        add(cycle, judgement);
        return true;
      }
    }
    return false;
  }

  /**
   * Beside a harmful race, any two conflicts form a cycle across their tables, which is no news.
   */
  private void addHarmless(Dependency start, boolean besideHarm) {
    List<List<Dependency>> cycles = cycles(start, any -> true);
    if (!cycles.isEmpty()) {
      List<Dependency> cycle = cycles.get(0);
      Ranking.Judgement judgement = ranking.of(cycle);
      if (!besideHarm
          || (judgement.rank() == Rank.LOW
              && !Cycles.isMixed(cycle)
              && cycle.stream().allMatch(Dependency::observed))) {
        add(cycle, judgement);
      }
    }
  }

  private void add(List<Dependency> cycle, Ranking.Judgement judgement) {
    RaceIdentity identity =
        identities.of(scene, cycle, judgement, cycle.stream().map(ignored::test).toList());
    races.add(new Race(execution, cycle, judgement, identity, doubts, sites));
    former.addRace(identity.parts(), execution, List.of(cycle));
    if (!cycle.isEmpty()) {
      former.addRace(identity.parts(), execution, lightestThrough(cycle.get(0)));
    }
  }

  /** Version 1 showed one of these, whether or not its edges mattered. */
  private List<List<Dependency>> lightestThrough(Dependency start) {
    return lightest.computeIfAbsent(
        start, unused -> Cycles.lightestThrough(start, scene.edges(), execution));
  }
}
