package dev.augur.predictor.explain;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.trace.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Explains a race. */
public final class Findings {
  private final Conflicts conflicts;
  private final RecordedEvents events;

  /** Prepares to explain these races and collisions of the trace. */
  public Findings(Trace trace, Conflicts conflicts, List<Race> races, List<Collision> collisions) {
    this.conflicts = conflicts;
    events =
        new RecordedEvents(
            trace,
            Stream.concat(
                races.stream().map(Race::execution),
                collisions.stream().map(Collision::execution)));
  }

  public Hazard of(Collision collision) {
    return collision.explain(conflicts, events);
  }

  /** {@code structures} name units by their places in the window. */
  public Finding of(Race race, Advice advice, List<DangerousStructure> structures) {
    Execution execution = race.execution();
    Narration wording = new Narration(execution);
    Anomaly anomaly = Anomalies.of(race);
    Set<Integer> onCycle = new HashSet<>();
    race.cycle().forEach(dependency -> onCycle.addAll(List.of(dependency.from(), dependency.to())));
    List<String> assumptions = Assumptions.of(execution, wording, conflicts.inference());
    String summary = Anomalies.summary(race, anomaly, wording);
    return new Finding(
        anomaly,
        race.rank(),
        switch (race.rank()) {
          case HIGH -> "A stale read feeds or guards a write.";
          case MEDIUM -> "A stale read comes before writes.";
          case LOW -> "Nothing shows harm.";
        },
        summary,
        new Damage(summary, List.of()),
        race.site(),
        count(race, conflicts),
        execution.certain(),
        assumptions,
        Witnesses.of(execution, wording, onCycle, conflicts.level().isPortable(), events),
        race.cycle().stream().map(wording::edge).toList(),
        advice,
        structures.isEmpty() ? null : inLanes(structures.get(0), wording.lanes()),
        List.of());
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
