package dev.augur.predictor.explain;

import dev.augur.engine.store.Result;
import dev.augur.predictor.explore.Aftermath;
import dev.augur.predictor.result.Rank;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How much the cycles of one execution matter. A cycle does harm only if each of its edges does:
 * where one makes no difference, the units might as well have run in the order that breaks it.
 */
final class Ranking {
  static final String WRONG_ROWS = "No serial order leaves the same rows.";

  private static final Bearing UNUSED =
      new Bearing(
          Bearing.Use.HARMLESS,
          "The stale value is loaded, but nothing shows that the unit uses it.",
          List.of(),
          List.of());

  private static final DoubtRule BRANCHES = new OtherStatus();

  private final Scene scene;
  private final Map<Integer, String> doubts = new TreeMap<>();
  private final BitSet otherBranch = new BitSet();
  private final IdentityHashMap<Dependency, Bearing> bearings = new IdentityHashMap<>();

  /**
   * The rank of one cycle.
   *
   * @param bearings one for each edge
   * @param damage for each serial order, the rows that the race leaves otherwise; or empty
   */
  record Judgement(Rank rank, String reason, List<Bearing> bearings, List<Aftermath.Order> damage) {
    boolean isPossible() {
      return bearings.stream().noneMatch(bearing -> bearing.use() == Bearing.Use.IMPOSSIBLE);
    }
  }

  Ranking(Scene scene) {
    this.scene = scene;
    for (DoubtRule rule : DoubtRule.ALL) {
      rule.impossibleMoves(scene).forEach(move -> doubts.putIfAbsent(move, rule.reason()));
    }
    BRANCHES.impossibleMoves(scene).forEach(otherBranch::set);
  }

  /** Whether the application would send every statement of the execution. */
  boolean isBelievable() {
    return doubts.isEmpty() && otherBranch.isEmpty();
  }

  Bearing of(Dependency edge) {
    return bearings.computeIfAbsent(edge, this::judge);
  }

  private Bearing judge(Dependency edge) {
    Dependency.Subject subject = edge.subject();
    String doubt = doubts.getOrDefault(edge.from(), doubts.get(edge.to()));
    if (subject == null) {
      return new Bearing(Bearing.Use.ORDERED, WRONG_ROWS, List.of(), List.of());
    }
    if (doubt != null) {
      return new Bearing(Bearing.Use.IMPOSSIBLE, doubt, List.of(), List.of());
    }
    Encounter encounter = new Encounter(scene, edge, subject);
    if (encounter.isQuery() && !changesAnswer(encounter)) {
      return UNUSED;
    }
    return (encounter.isQuery() ? BearingRule.OF_QUERIES : BearingRule.OF_WRITES)
        .stream()
            .flatMap(rule -> rule.apply(encounter).stream())
            .findFirst()
            .orElseGet(
                () ->
                    encounter.isQuery()
                        ? UNUSED
                        : new Bearing(
                            Bearing.Use.ORDERED,
                            WRONG_ROWS,
                            encounter.decidesMatch() ? List.of() : encounter.columns(),
                            List.of()));
  }

  /** A query into a variable has no answer to compare. */
  private static boolean changesAnswer(Encounter query) {
    return (query.edge().observed() || !(query.reader().outcome().result() instanceof Result.Rows))
        && (query.subject().seen() != null || query.decidesMatch());
  }

  /** The cycle's first edge is the one that it is about. */
  Judgement of(List<Dependency> cycle) {
    List<Bearing> all = cycle.stream().map(this::of).toList();
    if (all.isEmpty()) {
      return low("Only responses differ.", all);
    }
    if (LeftUndone.by(scene, cycle)) {
      Bearing check = new Bearing(Bearing.Use.CHECKED, LeftUndone.REASON, List.of(), List.of());
      return new Judgement(Rank.MEDIUM, LeftUndone.REASON, List.of(check, check), List.of());
    }
    Optional<Bearing> impossible =
        all.stream().filter(bearing -> bearing.use() == Bearing.Use.IMPOSSIBLE).findFirst();
    if (impossible.isPresent()) {
      return low(impossible.get().reason(), all);
    }
    Optional<Bearing> weakest = all.stream().filter(bearing -> !bearing.matters()).findFirst();
    if (cycle.stream()
        .allMatch(edge -> edge.subject() == null || scene.move(edge.reader()).step().writes())) {
      return ofWrites(cycle, all, weakest);
    }
    if (weakest.isPresent()) {
      return low(weakest.get().reason(), all);
    }
    Bearing lead = all.get(0);
    if (!lead.stores()
        && cycle.stream()
            .anyMatch(edge -> otherBranch.get(edge.from()) || otherBranch.get(edge.to()))) {
      return low(BRANCHES.reason(), all);
    }
    return switch (lead.use()) {
      case REBUILT -> new Judgement(Rank.HIGH, lead.reason(), all, List.of());
      case CHECKED ->
          GuardedActs.areOn(scene, cycle, all)
              ? new Judgement(Rank.MEDIUM, lead.reason(), all, List.of())
              : low("What the units write has nothing to do with what they check.", all);
      case STORED, SAVED_BACK ->
          scene.followsFlows()
              ? byRows(cycle, all, lead.reason(), weakest)
              : new Judgement(
                  Rank.HIGH,
                  "A value from the stale read is stored.",
                  all,
                  WrongRows.of(scene, cycle, lead.stored()));
      default -> ofWrites(cycle, all, weakest);
    };
  }

  /**
   * Only the rows can tell, and they say nothing if a unit would not have sent all that it does.
   */
  private Judgement ofWrites(List<Dependency> cycle, List<Bearing> all, Optional<Bearing> excuse) {
    Optional<String> objection =
        Stream.concat(
                all.stream()
                    .map(Bearing::reason)
                    .filter(List.of(EitherOrder.REASON, DrawnKey.REASON)::contains),
                Stream.concat(
                    doubts.values().stream(),
                    otherBranch.isEmpty() ? Stream.empty() : Stream.of(BRANCHES.reason())))
            .findFirst();
    return objection
        .map(reason -> low(reason, all))
        .orElseGet(() -> byRows(cycle, all, WRONG_ROWS, excuse));
  }

  private Judgement byRows(
      List<Dependency> cycle, List<Bearing> all, String reason, Optional<Bearing> excuse) {
    List<Aftermath.Order> damage =
        WrongRows.of(
            scene, cycle, all.stream().flatMap(bearing -> bearing.stored().stream()).toList());
    return damage.isEmpty()
        ? low(excuse.map(Bearing::reason).orElse("A serial order leaves the same rows."), all)
        : new Judgement(Rank.HIGH, reason, all, damage);
  }

  private static Judgement low(String reason, List<Bearing> bearings) {
    return new Judgement(Rank.LOW, reason, bearings, List.of());
  }
}
