package dev.augur.predictor.fix;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.TableName;
import dev.augur.predictor.explain.Cause;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a remedy is for: the races of one cause, or a hazard.
 *
 * @param execution the one that the report shows
 * @param involved its moves that are on the cycle, or that meet the hazard
 * @param reads the queries whose answers go stale, the one most to blame first
 * @param rank null for a hazard
 * @param hazard null for a race
 */
record Defect(
    Execution execution,
    CodeSite site,
    List<Move> involved,
    List<StaleRead> reads,
    @Nullable Rank rank,
    Hazard.@Nullable Kind hazard,
    RecordedRun recording,
    Inference inference) {
  static Defect of(Cause cause, RecordedRun recording, Inference inference) {
    Race lead = cause.lead();
    List<Move> involved =
        lead.cycle().stream()
            .flatMap(edge -> Stream.of(edge.from(), edge.to()))
            .sorted()
            .distinct()
            .map(lead::move)
            .toList();
    List<StaleRead> reads = new ArrayList<>(StaleRead.allOf(lead));
    // Another query of the same code may go stale in the same way, and then needs the same change.
    for (Race variant : cause.variants()) {
      StaleRead.allOf(variant).stream()
          .filter(
              read ->
                  variant.rank() == lead.rank() && unitsOf(lead.execution()).contains(read.unit()))
          .forEach(reads::add);
    }
    return new Defect(
        lead.execution(), lead.site(), involved, reads, lead.rank(), null, recording, inference);
  }

  static Defect of(Collision collision, RecordedRun recording, Inference inference) {
    Execution execution = collision.execution();
    List<Move> met = collision.met().stream().map(execution.moves()::get).toList();
    List<StaleRead> reads =
        met.stream()
            .flatMap(
                move ->
                    StaleRead.before(move.step(), execution.window().units().get(move.unit()))
                        .stream())
            .toList();
    return new Defect(
        execution, collision.site(), met, reads, null, collision.kind(), recording, inference);
  }

  private static List<Unit> unitsOf(Execution execution) {
    return execution.units().stream().sorted().map(execution.window().units()::get).toList();
  }

  /**
   * Whether a race that a remedy leaves does harm to the same rows. One on other columns, or a
   * lesser one through another query, is another cause with remedies of its own.
   */
  boolean isLike(Race race) {
    CodeSite other = race.site();
    if (race.rank() == Rank.LOW
        || Collections.disjoint(other.tables(), site.tables())
        || areApart(other.keys(), site.keys())) {
      return false;
    }
    if (rank == null) {
      return true;
    }
    List<StaleRead> stale = StaleRead.allOf(race);
    boolean otherQuery =
        !stale.isEmpty()
            && !reads.isEmpty()
            && reads.stream()
                .noneMatch(
                    read -> read.query().statement().equals(stale.get(0).query().statement()));
    return !areApart(other.columns(), site.columns())
        && !(otherQuery && race.rank().compareTo(rank) > 0);
  }

  private static boolean areApart(List<String> some, List<String> others) {
    return !some.isEmpty() && !others.isEmpty() && Collections.disjoint(some, others);
  }

  /** Those that take part, in the window's order. */
  List<Unit> units() {
    return unitsOf(execution);
  }

  Unit unitOf(Move move) {
    return execution.window().units().get(move.unit());
  }

  Catalog catalog() {
    return execution.window().start().catalog();
  }

  /** The tables that the involved statements read or write. */
  Set<TableName> tables() {
    return Stream.concat(involved.stream().map(Move::step), reads.stream().map(StaleRead::query))
        .flatMap(step -> step.footprint().reads().stream())
        .collect(Collectors.toSet());
  }

  /** Whether some unit commits between two of its involved statements. */
  boolean spansTransactions() {
    for (Move first : involved) {
      for (Move second : involved) {
        List<Step> steps = unitOf(first).steps();
        int from = steps.indexOf(first.step());
        int to = first.unit() == second.unit() ? steps.indexOf(second.step()) : -1;
        if (from >= 0
            && from < to
            && steps.subList(from, to).stream().anyMatch(step -> !step.leavesOpen())) {
          return true;
        }
      }
    }
    return hazard != null && reads.stream().anyMatch(read -> !read.query().leavesOpen());
  }
}
