package dev.augur.cli.report;

import dev.augur.cli.policy.Standing;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.text.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding or a hazard, in the terms that the formats share.
 *
 * @param predicted the damage on the model
 * @param finding null for a hazard
 */
public record Reported(
    Entry<?> entry,
    CodeSite site,
    String title,
    Damage predicted,
    Witness witness,
    List<Edge> edges,
    Advice advice,
    @Nullable Finding finding) {

  public static Reported ofFinding(Entry<Finding> entry) {
    Finding finding = entry.item();
    return new Reported(
        entry,
        finding.site(),
        Wording.title(finding),
        finding.damage(),
        finding.witness(),
        finding.edges(),
        finding.advice(),
        finding);
  }

  public static Reported ofHazard(Entry<Hazard> entry) {
    Hazard hazard = entry.item();
    return new Reported(
        entry,
        hazard.site(),
        Wording.title(hazard),
        new Damage(hazard.summary(), List.of()),
        hazard.witness(),
        List.of(),
        hazard.advice(),
        null);
  }

  /** Findings and then hazards, hidden ones included, but those that fail the run first. */
  public static List<Reported> all(Report report) {
    return Stream.concat(
            report.findings().stream().map(Reported::ofFinding),
            report.hazards().stream().map(Reported::ofHazard))
        .sorted(Comparator.comparing(one -> one.entry().standing()))
        .toList();
  }

  public static List<Reported> in(Report report, Part part) {
    return all(report).stream().filter(one -> one.part(report) == part).toList();
  }

  /** Where a report for people puts it. */
  public enum Part {
    /** In the table of causes, and in full. */
    CAUSES,
    /** It could not be tried in the application. */
    UNSETTLED,
    HAZARDS,
    /** Nothing shows harm. */
    FOLDED,
    HIDDEN
  }

  private Part part(Report report) {
    if (!entry.standing().isShown()) {
      return Part.HIDDEN;
    }
    Judgement judgement = entry.judgement();
    if (fails() || judgement == Judgement.HARM || !report.policy().only().isEmpty()) {
      return Part.CAUSES;
    }
    if (judgement != null) {
      return judgement == Judgement.NOT_REPEATABLE ? Part.UNSETTLED : Part.FOLDED;
    }
    if (finding == null) {
      return Part.HAZARDS;
    }
    return finding.rank() == Rank.LOW ? Part.FOLDED : Part.CAUSES;
  }

  public boolean fails() {
    return entry.standing() == Standing.FAILING;
  }

  /** What the application did, if it was asked; otherwise what the model says. */
  public Damage damage() {
    Confirmation confirmation = entry.confirmation();
    return confirmation == null
        ? predicted
        : new Damage(confirmation.summary(), confirmation.rows());
  }

  /** Its rank, or "hazard". */
  public String rank() {
    return finding == null ? "hazard" : Spelling.of(finding.rank());
  }

  /** The application's judgement, or else its rank. */
  public String grade() {
    Judgement judgement = entry.judgement();
    return judgement == null ? rank() : judgement.toString();
  }

  public WitnessRows interleaving() {
    return new WitnessRows(witness, site, edges);
  }

  public List<CodePlace> places() {
    return CodePlace.of(witness, edges);
  }

  /** The routes and methods of the conflicting statements, if no line of theirs is known. */
  public List<String> callers() {
    List<String> inLanes = witness.units().stream().map(Witness.Unit::caller).toList();
    return places().isEmpty() && !inLanes.containsAll(site.callers()) ? site.callers() : List.of();
  }

  /**
   * The best that is known of where it is: lines without their folders, else callers, else its
   * tables.
   */
  public String code(Sources sources) {
    List<String> names =
        places().stream()
            .map(place -> sources.name(place.frame()))
            .map(name -> name.substring(name.lastIndexOf('/') + 1))
            .distinct()
            .toList();
    if (!names.isEmpty() || !site.callers().isEmpty()) {
      return Wording.few(names.isEmpty() ? site.callers() : names);
    }
    return "unnamed, on " + Wording.few(site.tables());
  }
}
