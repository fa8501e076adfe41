package dev.augur.cli.report;

import dev.augur.cli.policy.Baseline;
import dev.augur.cli.policy.Baseline.Section;
import dev.augur.cli.policy.Policy;
import dev.augur.cli.policy.Standing;
import dev.augur.cli.text.Words;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.predictor.result.Verdict;
import dev.augur.replay.ReplayResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of one call, merged by fingerprint and judged by the user's policy. Every format
 * renders this and nothing else.
 *
 * @param findings those that fail first, then by rank; hidden ones included
 * @param replays by fingerprint
 */
public record Report(
    Question question,
    List<Analysis> analyses,
    Policy policy,
    List<Entry<Finding>> findings,
    List<Entry<Hazard>> hazards,
    List<Entry<UnmodelledShape>> unmodelled,
    Map<String, ReplayResult> replays,
    Sources sources) {

  /** What the user asked. */
  public enum Question {
    /** Which races could happen? */
    PREDICT,
    /** Did one happen in the recorded run? */
    CHECK,
    /** Which do harm in the application? */
    CONFIRM
  }

  public static Report of(Question question, List<Analysis> analyses, Policy policy) {
    Entries entries = new Entries(question, analyses, policy);
    return new Report(
        question,
        List.copyOf(analyses),
        policy,
        entries.findings(),
        entries.hazards(),
        entries.unmodelled(),
        Map.of(),
        Sources.NONE);
  }

  /** Judged anew. */
  public Report with(List<Analysis> others, Policy other) {
    return of(question, others, other).withReplays(replays).withSources(sources);
  }

  public Report withReplays(Map<String, ReplayResult> results) {
    return new Report(
        question, analyses, policy, findings, hazards, unmodelled, Map.copyOf(results), sources);
  }

  public Report withSources(Sources other) {
    return new Report(question, analyses, policy, findings, hazards, unmodelled, replays, other);
  }

  public @Nullable ReplayResult replay(Finding finding) {
    return replays.get(finding.fingerprint());
  }

  /** Of all findings, variants and hazards, hidden ones included. */
  public List<CodeSite> sites() {
    return Stream.concat(races().map(Finding::site), hazards.stream().map(one -> one.item().site()))
        .toList();
  }

  private Stream<Finding> races() {
    return analyses.stream()
        .flatMap(analysis -> analysis.result().findings().stream())
        .flatMap(finding -> finding.withVariants().stream());
  }

  /** How many shown findings and hazards the application settled so. */
  public long count(Judgement judgement) {
    return Stream.<Entry<?>>concat(findings.stream(), hazards.stream())
        .filter(entry -> entry.standing().isShown() && entry.judgement() == judgement)
        .count();
  }

  public Verdict verdict() {
    if (Entry.count(findings, Standing.FAILING) + Entry.count(hazards, Standing.FAILING) > 0) {
      return Verdict.VIOLATION;
    }
    return incomplete().isEmpty() && count(Judgement.NOT_REPEATABLE) == 0
        ? Verdict.CLEAN
        : Verdict.INCOMPLETE;
  }

  /** Why silence is no all-clear, without what the user has acknowledged. */
  public List<Incompleteness> incomplete() {
    List<Entry<UnmodelledShape>> open = Entry.shown(unmodelled);
    List<Incompleteness> reasons = new ArrayList<>();
    for (Analysis analysis : analyses) {
      boolean acknowledged =
          !analysis.result().unmodelled().isEmpty()
              && open.stream().noneMatch(entry -> entry.traces().contains(analysis.trace()));
      for (Incompleteness reason : analysis.result().incomplete()) {
        if (reason.cause() != Incompleteness.Cause.UNMODELLED || !acknowledged) {
          reasons.add(
              new Incompleteness(
                  reason.cause(), about(analysis, reason.problem()), reason.advice()));
        }
      }
    }
    return reasons;
  }

  /** The sentence, with its trace's name if there are several. */
  public String about(Analysis analysis, String sentence) {
    return analyses.size() == 1 ? sentence : analysis.trace() + ": " + sentence;
  }

  public Coverage statements() {
    List<Coverage> each = analyses.stream().map(one -> one.result().statements()).toList();
    return new Coverage(
        each.stream().mapToLong(Coverage::total).sum(),
        each.stream().mapToLong(Coverage::modelled).sum());
  }

  /**
   * The baseline that accepts all of this report, apart from what is ignored anyway. What did no
   * harm in the application is left out, so that it fails once it does.
   */
  public Baseline accepted(Baseline old) {
    List<Baseline.Occurrence> current = new ArrayList<>();
    Set<String> harmless =
        findings.stream()
            .filter(Entry::didNoHarm)
            .map(entry -> entry.item().fingerprint())
            .collect(Collectors.toSet());
    for (Analysis analysis : analyses) {
      analysis.result().findings().stream()
          .filter(finding -> policy.of(finding) != Standing.IGNORED)
          .filter(finding -> !harmless.contains(finding.fingerprint()))
          .flatMap(finding -> finding.withVariants().stream())
          .forEach(
              race -> current.add(occurrence(Section.FINDINGS, race.site(), Wording.title(race))));
    }
    for (Hazard hazard : notIgnored(hazards)) {
      current.add(occurrence(Section.HAZARDS, hazard.site(), Wording.title(hazard)));
    }
    for (UnmodelledShape shape : notIgnored(unmodelled)) {
      Baseline.Key key = new Baseline.Key(Section.UNMODELLED, shape.fingerprint());
      current.add(new Baseline.Occurrence(key, List.of(), Words.shortened(shape.shape(), 200)));
    }
    return old.updated(
        current,
        incomplete().stream()
            .allMatch(reason -> reason.cause() == Incompleteness.Cause.UNMODELLED));
  }

  private static Baseline.Occurrence occurrence(Section section, CodeSite site, String about) {
    return new Baseline.Occurrence(
        new Baseline.Key(section, site.fingerprint()), site.formerFingerprints(), about);
  }

  private static <T> List<T> notIgnored(List<Entry<T>> entries) {
    return entries.stream()
        .filter(entry -> entry.standing() != Standing.IGNORED && !entry.didNoHarm())
        .map(Entry::item)
        .toList();
  }
}
