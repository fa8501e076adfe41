package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains causes and hazards. */
public final class Findings {
  private final Conflicts conflicts;
  private final RecordedEvents events;
  private final IdentityHashMap<Execution, Witnesses> witnesses = new IdentityHashMap<>();
  private final Map<Witnesses, List<String>> assumptions = new ConcurrentHashMap<>();

  /** Prepares to explain these causes and collisions of the trace. */
  public Findings(
      RecordedRun recording, Conflicts conflicts, List<Cause> causes, List<Collision> collisions) {
    this.conflicts = conflicts;
    events =
        new RecordedEvents(
            recording,
            Stream.concat(
                causes.stream().flatMap(Cause::races).map(Race::execution),
                collisions.stream().map(Collision::execution)));
    causes.stream()
        .flatMap(Cause::races)
        .map(Race::execution)
        .forEach(
            execution ->
                witnesses.computeIfAbsent(
                    execution,
                    unused -> new Witnesses(execution, new Narration(execution), events)));
  }

  public Hazard of(Collision collision) {
    return collision.explain(conflicts, events);
  }

  /** {@code structures} are the lead's, and name units by their places in the window. */
  public Finding of(Cause cause, Advice advice, List<DangerousStructure> structures) {
    return of(
        cause.lead(),
        cause.site(),
        advice,
        structures,
        cause.variants().stream()
            .map(variant -> of(variant, variant.site(), Advice.NONE, List.of(), List.of()))
            .toList());
  }

  private Finding of(
      Race race,
      CodeSite site,
      Advice advice,
      List<DangerousStructure> structures,
      List<Finding> variants) {
    Execution execution = race.execution();
    Narration wording = new Narration(execution);
    Witnesses witness = requireNonNull(witnesses.get(execution));
    Set<Integer> onCycle = new HashSet<>();
    race.cycle().forEach(dependency -> onCycle.addAll(List.of(dependency.from(), dependency.to())));
    return new Finding(
        Anomalies.of(race),
        race.rank(),
        race.judgement().reason(),
        Anomalies.summary(race, wording, site.tables()),
        Damages.of(race, wording),
        site,
        count(race, conflicts),
        execution.certain(),
        assumptions.computeIfAbsent(
            witness, unused -> Assumptions.of(execution, wording, conflicts.inference())),
        witness.about(onCycle, conflicts.level().isPortable()),
        IntStream.range(0, race.cycle().size())
            .mapToObj(
                at ->
                    wording.edge(
                        race.cycle().get(at), race.judgement().bearings().get(at).columns()))
            .toList(),
        advice,
        structures.isEmpty() ? null : inLanes(structures.get(0), wording.lanes()),
        variants);
  }

  private static DangerousStructure inLanes(DangerousStructure structure, List<Integer> lanes) {
    return new DangerousStructure(
        lanes.indexOf(structure.reader()),
        lanes.indexOf(structure.pivot()),
        lanes.indexOf(structure.writer()),
        lanes.indexOf(structure.aborted()),
        structure.deferrableAvoids());
  }

  private static int count(Race race, Conflicts conflicts) {
    int unit = race.move(race.cycle().isEmpty() ? 0 : race.cycle().get(0).from()).unit();
    List<Step> steps =
        race.cycle().stream()
            .flatMap(dependency -> Stream.of(dependency.from(), dependency.to()))
            .map(race::move)
            .filter(move -> move.unit() == unit)
            .map(Move::step)
            .toList();
    return conflicts.countUnitsThatSend(race.execution().window().units().get(unit), steps);
  }
}
