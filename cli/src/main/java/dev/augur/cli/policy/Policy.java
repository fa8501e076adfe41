package dev.augur.cli.policy;

import dev.augur.cli.policy.Baseline.Section;
import dev.augur.cli.policy.IgnoreRule.Subject;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.InputException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides what is shown and what fails.
 *
 * @param only if not empty, the starts of the only fingerprints to show
 */
public record Policy(
    Baseline baseline, List<IgnoreRule> rules, Set<FailOn> failOn, List<String> only) {
  /** High and medium findings fail, and no hazard does. */
  public static final Policy DEFAULT = new Policy(Baseline.EMPTY, List.of(), Set.of(), List.of());

  public Policy {
    rules = List.copyOf(rules);
    failOn = Set.copyOf(FailOn.orUsual(failOn, false));
    only = List.copyOf(only);
  }

  public Policy withBaseline(Baseline other) {
    return new Policy(other, rules, failOn, only);
  }

  /** With the thresholds of {@link FailOn#orUsual}. */
  public Policy failingOn(Collection<FailOn> chosen, boolean everyRank) {
    return new Policy(baseline, rules, FailOn.orUsual(chosen, everyRank), only);
  }

  /**
   * What the search must know, so that a race that passes hides none that would fail. {@code
   * --only} hides nothing from it, or the named cause would lose its variants.
   */
  public Acceptance acceptance() {
    return new Acceptance(
        site -> !asksFor(site) && baseline.holds(Section.FINDINGS, site),
        site -> !asksFor(site) && matchesRules(site));
  }

  /** An update accepts every race, so that the next run, which skips no more, finds nothing new. */
  public Acceptance acceptanceOfUpdate() {
    return new Acceptance(site -> true, this::matchesRules);
  }

  /** A cause stands as the worst of its variants, so that an accepted one hides no other. */
  public Standing of(Finding finding) {
    return finding.withVariants().stream()
        .map(one -> of(Section.FINDINGS, one.site(), FailOn.fails(failOn, one.rank())))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** Once the application has been asked, harm fails whatever its rank, and nothing else does. */
  public Standing after(Standing predicted, Judgement judgement) {
    if (!predicted.isShown()) {
      return predicted;
    }
    return judgement == Judgement.HARM && !failOn.equals(Set.of(FailOn.NONE))
        ? Standing.FAILING
        : Standing.TOLERATED;
  }

  public Standing of(Hazard hazard) {
    return of(Section.HAZARDS, hazard.site(), failOn.contains(FailOn.HAZARDS));
  }

  public Standing of(UnmodelledShape shape) {
    if (allIgnored(Subject.TABLE, shape.tables()) || isIgnored(Subject.SHAPE, shape.shape())) {
      return Standing.IGNORED;
    }
    return baseline.holds(Section.UNMODELLED, shape.fingerprint())
        ? Standing.BASELINE
        : Standing.FAILING;
  }

  private Standing of(Section section, CodeSite site, boolean fails) {
    if (isIgnored(site)) {
      return Standing.IGNORED;
    }
    if (only.isEmpty() && baseline.holds(section, site)) {
      return Standing.BASELINE;
    }
    return fails ? Standing.FAILING : Standing.TOLERATED;
  }

  private boolean isIgnored(CodeSite site) {
    return only.isEmpty() ? matchesRules(site) : !asksFor(site);
  }

  /** Whether {@code --only} names it. */
  public boolean asksFor(CodeSite site) {
    return only.stream().anyMatch(start -> names(start, site));
  }

  /** Refuses an {@code --only} that names none of these, which would otherwise pass for clean. */
  public void requireOnlyAmong(List<CodeSite> sites) {
    for (String start : only) {
      if (sites.stream().noneMatch(site -> names(start, site))) {
        throw new InputException(
            "--only "
                + start
                + ": no race or hazard has such a fingerprint; run without --only to list them");
      }
    }
  }

  private static boolean names(String start, CodeSite site) {
    return site.fingerprint().startsWith(start)
        || site.formerFingerprints().stream().anyMatch(former -> former.startsWith(start));
  }

  /** A race that also involves a table or key that the user cares about stays. */
  private boolean matchesRules(CodeSite site) {
    return allIgnored(Subject.TABLE, site.tables())
        || allIgnored(Subject.KEY, site.keys())
        || site.shapes().stream().anyMatch(shape -> isIgnored(Subject.SHAPE, shape));
  }

  private boolean allIgnored(Subject subject, List<String> names) {
    return !names.isEmpty() && names.stream().allMatch(name -> isIgnored(subject, name));
  }

  private boolean isIgnored(Subject subject, String name) {
    return Stream.concat(rules.stream(), baseline.rules().stream())
        .anyMatch(rule -> rule.matches(subject, name));
  }
}
