package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.trace.Trace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds and ranks the cycles in the violations of one analysis. Thread-safe. */
public final class RaceFinder {
  private final Inference inference;
  private final Precedents precedents;
  private final ClientValues clientValues;
  private final Acceptance acceptance;
  private final FormerFingerprints former = new FormerFingerprints();
  private final CodeSites sites = new CodeSites(former);

  public RaceFinder(Trace trace, Units units, Conflicts conflicts, Acceptance acceptance) {
    // A literal search infers nothing, but its findings are ranked like any others.
    inference = conflicts.inference().notLiteral();
    precedents = new Precedents(units);
    clientValues = new ClientValues(trace);
    this.acceptance = acceptance;
  }

  private RaceFinder(RaceFinder original) {
    inference = original.inference;
    precedents = original.precedents;
    clientValues = original.clientValues;
    acceptance = Acceptance.NONE;
  }

  /**
   * Gives a violation's races without leaving a mark on this finder's own. It is for one thread.
   */
  public Function<Execution, List<Race>> aside() {
    return new RaceFinder(this).examiner(new SerialRuns());
  }

  /** The clearest race of each {@link Race#key}; at least one if there is a violation. */
  public List<Race> racesIn(List<Execution> violations) {
    return racesIn(violations, new SerialRuns(), Deadline.never());
  }

  /**
   * The same, with the serial runs that the search of the violations' window has made. Past the
   * deadline it examines no more than the first, so the caller must check that afterwards.
   */
  public List<Race> racesIn(List<Execution> violations, SerialRuns runs, Deadline deadline) {
    Map<Object, Race> clearest = new LinkedHashMap<>();
    Function<Execution, List<Race>> examiner = examiner(runs);
    for (Execution violation : violations) {
      for (Race race : examiner.apply(violation)) {
        clearest.merge(race.key(), race, BinaryOperator.minBy(Race.CLEAREST_FIRST));
      }
      if (deadline.hasPassed()) {
        break;
      }
    }
    return List.copyOf(clearest.values());
  }

  /** Whether the race does harm and is not accepted, so that it makes the verdict. */
  public boolean settles(Race race) {
    return race.rank() != Rank.LOW && !acceptance.hides(race.site());
  }

  /** It shares its serial runs among the violations of a window, and is for one thread. */
  private Function<Execution, List<Race>> examiner(SerialRuns runs) {
    Evidence evidence = new Evidence(inference, precedents, clientValues, runs);
    Identities identities = new Identities();
    Map<List<Object>, Boolean> ignored = new HashMap<>();
    return violation ->
        new Examination(
                new Scene(violation, evidence),
                identities,
                edge -> isIgnored(violation, edge, ignored),
                former,
                sites)
            .races();
  }

  private boolean isIgnored(
      Execution violation, Dependency edge, Map<List<Object>, Boolean> known) {
    Dependency.Subject subject = edge.subject();
    return subject != null
        && known.computeIfAbsent(
            List.of(
                violation.moves().get(edge.from()).step(),
                violation.moves().get(edge.to()).step(),
                subject.kindOfRow()),
            unused -> acceptance.ignored().test(CodeSites.of(violation, edge)));
  }

  /**
   * Whether a violation rests on a stale read of the site's tables, and of its kinds of row if it
   * names any.
   */
  public static Predicate<Execution> concerning(CodeSite site) {
    SerialRuns runs = new SerialRuns();
    Dependencies.Sightings sightings = new Dependencies.Sightings();
    return violation -> {
      List<Dependency> edges =
          Dependencies.of(violation, SerialReads.of(violation, runs), sightings);
      List<List<String>> stale =
          edges.stream()
              .filter(edge -> edge.observed() && edge.kind() == Edge.Kind.READ_WRITE)
              .filter(edge -> !Cycles.through(edge, edges, violation).isEmpty())
              .map(edge -> requireNonNull(edge.subject()).kindOfRow())
              .toList();
      return stale.isEmpty()
          || stale.stream()
              .anyMatch(
                  kind ->
                      site.tables().contains(kind.get(0))
                          && site.keys().containsAll(kind.subList(1, kind.size())));
    };
  }
}
