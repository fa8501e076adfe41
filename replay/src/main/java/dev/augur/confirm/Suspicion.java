package dev.augur.confirm;

import static java.util.Objects.requireNonNull;

import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.race.Turn;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A finding with its variants, or a hazard, as far as the application must be asked about it.
 *
 * @param sites each variant's
 * @param tables those that any variant reads stale, writes or is predicted to damage
 */
record Suspicion(CodeSite site, List<CodeSite> sites, List<Witness> witnesses, Set<String> tables) {
  static List<Suspicion> all(Prediction prediction) {
    List<Suspicion> all = new ArrayList<>();
    for (Finding finding : prediction.findings()) {
      List<Finding> variants = finding.withVariants();
      Set<String> tables = new HashSet<>();
      variants.forEach(variant -> tables.addAll(variant.site().tables()));
      all.add(
          new Suspicion(
              finding.site(),
              variants.stream().map(Finding::site).toList(),
              variants.stream().map(Finding::witness).toList(),
              tables));
    }
    for (Hazard hazard : prediction.hazards()) {
      all.add(
          new Suspicion(
              hazard.site(),
              List.of(hazard.site()),
              List.of(hazard.witness()),
              Set.copyOf(hazard.site().tables())));
    }
    return all;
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
  static List<Turn> turns(Witness witness, Map<Integer, Visit> visits) {
    List<Witness.Step> steps =
        witness.steps().stream()
            .filter(step -> step.relevant() && step.event() != Witness.Step.SUPPLIED)
            .toList();
    List<Integer> unitsByLane =
        IntStream.range(0, witness.units().size())
            .boxed()
            .sorted(Comparator.comparingInt(unit -> witness.units().get(unit).request()))
            .toList();
    List<Turn> turns = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      int unit = steps.get(at).unit();
      if (at + 1 == steps.size() || steps.get(at + 1).unit() != unit) {
        Visit visit = requireNonNull(visits.get(witness.units().get(unit).request()));
        Turn.Point until =
            steps.subList(at + 1, steps.size()).stream()
                .filter(step -> step.unit() == unit)
                .findFirst()
                .map(step -> visit.points().get(step.event()))
                .orElse(null);
        turns.add(new Turn(unitsByLane.indexOf(unit), until));
      }
    }
    // Whatever is held goes on in the end anyway.
    Turn last = turns.isEmpty() ? null : turns.get(turns.size() - 1);
    if (last != null && turns.size() > unitsByLane.size() && last.lane() == turns.get(0).lane()) {
      turns.remove(turns.size() - 1);
    }
    return turns;
  }

  /** Whether the wound is in what the model says that this race is about. */
  boolean explains(Wound wound) {
    String table = wound.table().name();
    for (CodeSite variant : sites) {
      List<String> columns =
          variant.columns().stream()
              .filter(column -> column.startsWith(table + "."))
              .map(column -> column.substring(table.length() + 1))
              .toList();
      if (variant.tables().contains(table)
          && (columns.isEmpty()
              || wound.columns().isEmpty()
              || !Collections.disjoint(columns, wound.columns()))
          && (variant.keys().isEmpty()
              || wound.keys().isEmpty()
              || !Collections.disjoint(variant.keys(), wound.keys()))) {
        return true;
      }
    }
    return false;
  }
}
