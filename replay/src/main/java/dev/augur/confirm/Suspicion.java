package dev.augur.confirm;

import static java.util.Objects.requireNonNull;

import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.race.Stint;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A finding with its variants, or a hazard, as far as the application must be asked about it.
 *
 * @param witnesses each variant's, its own first
 * @param own its own, and those of the variants of its rank. A lower one may turn out to do another
 *     harm, which this finding's SQL and fixes would not explain
 * @param damage what the model expects to go wrong
 * @param rank null for a hazard
 * @param unrecorded whether it would fail the run, and needs a request that was never recorded
 */
record Suspicion(
    CodeSite site,
    List<Witness> witnesses,
    List<Witness> own,
    List<DamagedRow> damage,
    @Nullable Rank rank,
    boolean unrecorded) {
  static List<Suspicion> all(Prediction prediction) {
    List<Suspicion> all = new ArrayList<>();
    for (Finding finding : prediction.findings()) {
      List<Finding> variants = finding.withVariants();
      List<Finding> own = variants.stream().filter(one -> one.rank() == finding.rank()).toList();
      all.add(
          new Suspicion(
              finding.site(),
              variants.stream().map(Finding::witness).toList(),
              own.stream().map(Finding::witness).toList(),
              finding.rank() == Rank.LOW ? List.of() : finding.damage().rows(),
              finding.rank(),
              finding.rank() != Rank.LOW && own.stream().allMatch(Finding::needsOtherArguments)));
    }
    for (Hazard hazard : prediction.hazards()) {
      all.add(
          new Suspicion(
              hazard.site(),
              List.of(hazard.witness()),
              List.of(hazard.witness()),
              List.of(),
              null,
              false));
    }
    return all;
  }

  /** The tables, and the columns as {@code table.column}, in which it expects damage. */
  Set<String> damaged() {
    Set<String> names = new HashSet<>();
    for (DamagedRow row : damage) {
      names.add(row.table());
      row.columns().stream()
          .map(column -> row.table() + "." + column)
          .filter(site.columns()::contains)
          .forEach(names::add);
    }
    return names;
  }

  boolean isShown(ConfirmOptions options) {
    return options.shown().test(site.fingerprint());
  }

  /** The ids of a witness's requests, in rising order. */
  static List<Integer> requests(Witness witness) {
    return witness.units().stream().map(Witness.Unit::request).sorted().toList();
  }

  /**
   * The witness's order, for a race of {@link #requests}. Statements that decide nothing are not
   * held.
   */
  static List<Stint> turns(Witness witness, Map<Integer, Visit> visits) {
    List<Witness.Step> steps =
        witness.steps().stream()
            .filter(step -> step.relevant() && step.event() != Witness.Step.SUPPLIED)
            .toList();
    List<Integer> unitsByLane =
        IntStream.range(0, witness.units().size())
            .boxed()
            .sorted(Comparator.comparingInt(unit -> witness.units().get(unit).request()))
            .toList();
    List<Stint> turns = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      int unit = steps.get(at).unit();
      if (at + 1 == steps.size() || steps.get(at + 1).unit() != unit) {
        Visit visit = requireNonNull(visits.get(witness.units().get(unit).request()));
        Stint.Point until =
            steps.subList(at + 1, steps.size()).stream()
                .filter(step -> step.unit() == unit)
                .findFirst()
                .map(step -> visit.points().get(step.event()))
                .orElse(null);
        turns.add(new Stint(unitsByLane.indexOf(unit), until));
      }
    }
    // Whatever is held goes on in the end anyway.
    Stint last = turns.isEmpty() ? null : turns.get(turns.size() - 1);
    if (last != null && turns.size() > unitsByLane.size() && last.lane() == turns.get(0).lane()) {
      turns.remove(turns.size() - 1);
    }
    return turns;
  }

  /** Whether the wound is in what the model says that this race is about. */
  boolean explains(Wound wound) {
    return site.tables().contains(wound.table().name())
        && (columns(wound).isEmpty() || wound.columns().isEmpty() || namesColumnOf(wound))
        && (site.keys().isEmpty()
            || wound.keys().isEmpty()
            || !Collections.disjoint(site.keys(), wound.keys()));
  }

  /**
   * Whether a wound in another table may follow from it. The model sees no harm in a low finding.
   */
  boolean mayLeadTo(Wound wound) {
    return rank != Rank.LOW && !site.tables().contains(wound.table().name());
  }

  /** Whether the model expects a wound of this sort in that table: in whole rows, or in cells. */
  boolean foresees(Wound wound) {
    List<DamagedRow> rows =
        damage.stream().filter(row -> row.table().equals(wound.table().name())).toList();
    boolean wholeRows =
        rows.stream()
            .anyMatch(
                row ->
                    row.raced() == null
                        || row.serial().stream().anyMatch(order -> order.cells() == null));
    return !rows.isEmpty() && explains(wound) && wholeRows == wound.columns().isEmpty();
  }

  boolean namesColumnOf(Wound wound) {
    return !Collections.disjoint(columns(wound), wound.columns());
  }

  private List<String> columns(Wound wound) {
    String table = wound.table().name() + ".";
    return site.columns().stream()
        .filter(column -> column.startsWith(table))
        .map(column -> column.substring(table.length()))
        .toList();
  }

  /** Whether a statement of this shape decides one of its own witnesses. */
  boolean turnsOn(String shape, Map<Integer, Visit> visits) {
    for (Witness witness : own) {
      for (Witness.Step step : witness.steps()) {
        Visit visit = visits.get(witness.units().get(step.unit()).request());
        Stint.Point point = visit == null ? null : visit.points().get(step.event());
        if (step.relevant() && point != null && point.shape().equals(shape)) {
          return true;
        }
      }
    }
    return false;
  }
}
