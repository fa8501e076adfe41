package dev.augur.cli.report;

import dev.augur.cli.policy.Baseline;
import dev.augur.cli.policy.Baseline.Section;
import dev.augur.cli.policy.Policy;
import dev.augur.cli.policy.Standing;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.predictor.result.Verdict;
import dev.augur.replay.ReplayResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of one call, merged by fingerprint and judged by the user's policy. Every format
 * renders this and nothing else.
 *
 * @param findings highest rank first, hidden ones included
 * @param replays by fingerprint
 */
public record Report(
    Question question,
    List<Analysis> analyses,
    List<Entry<Finding>> findings,
    List<Entry<Hazard>> hazards,
    List<Entry<UnmodelledShape>> unmodelled,
    Map<String, ReplayResult> replays) {

  /** What the user asked. */
  public enum Question {
    /** Which races could happen? */
    PREDICT,
    /** Did one happen in the recorded run? */
    CHECK
  }

  public static Report of(Question question, List<Analysis> analyses, Policy policy) {
    Merger merger = new Merger(analyses);
    return new Report(
        question,
        List.copyOf(analyses),
        merger.merge(
            Prediction::findings,
            Finding::fingerprint,
            Finding::count,
            Comparator.comparing(Finding::rank),
            policy::of),
        merger.merge(
            Prediction::hazards,
            hazard -> hazard.fingerprint() + hazard.kind(),
            Hazard::count,
            Comparator.comparing(Hazard::kind),
            policy::of),
        merger.merge(
            Prediction::unmodelled,
            UnmodelledShape::fingerprint,
            UnmodelledShape::count,
            Comparator.comparingLong(UnmodelledShape::count).reversed(),
            policy::of),
        Map.of());
  }

  private record Merger(List<Analysis> analyses) {
    /** Of the items with one key, the first in {@code order} stands for all. */
    <T> List<Entry<T>> merge(
        Function<Prediction, List<T>> items,
        Function<T, String> key,
        ToLongFunction<T> count,
        Comparator<T> order,
        Function<T, Standing> standing) {
      Map<String, Entry<T>> merged = new LinkedHashMap<>();
      for (Analysis analysis : analyses) {
        for (T item : items.apply(analysis.result())) {
          Entry<T> old = merged.get(key.apply(item));
          T best = old == null || order.compare(item, old.item()) < 0 ? item : old.item();
          List<String> traces = new ArrayList<>(old == null ? List.of() : old.traces());
          if (!traces.contains(analysis.trace())) {
            traces.add(analysis.trace());
          }
          long total = count.applyAsLong(item) + (old == null ? 0 : old.count());
          merged.put(key.apply(item), new Entry<>(best, total, traces, standing.apply(best)));
        }
      }
      return merged.values().stream().sorted(Comparator.comparing(Entry::item, order)).toList();
    }
  }

  public Report withReplays(Map<String, ReplayResult> results) {
    return new Report(question, analyses, findings, hazards, unmodelled, Map.copyOf(results));
  }

  public @Nullable ReplayResult replay(Finding finding) {
    return replays.get(finding.fingerprint());
  }

  /** Of all findings and hazards, hidden ones included. */
  public List<CodeSite> sites() {
    return Stream.concat(
            findings.stream().map(entry -> entry.item().site()),
            hazards.stream().map(entry -> entry.item().site()))
        .toList();
  }

  public Verdict verdict() {
    if (Entry.count(findings, Standing.FAILING) + Entry.count(hazards, Standing.FAILING) > 0) {
      return Verdict.VIOLATION;
    }
    return incomplete().isEmpty() ? Verdict.CLEAN : Verdict.INCOMPLETE;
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

  /** The baseline that accepts all of this report, apart from what is ignored anyway. */
  public Baseline accepted(Baseline old) {
    Map<Baseline.Key, String> current = new LinkedHashMap<>();
    for (Finding finding : notIgnored(findings)) {
      current.put(
          new Baseline.Key(Section.FINDINGS, finding.fingerprint()), Wording.title(finding));
    }
    for (Hazard hazard : notIgnored(hazards)) {
      current.put(new Baseline.Key(Section.HAZARDS, hazard.fingerprint()), Wording.title(hazard));
    }
    for (UnmodelledShape shape : notIgnored(unmodelled)) {
      current.put(
          new Baseline.Key(Section.UNMODELLED, shape.fingerprint()),
          Words.shortened(shape.shape(), 200));
    }
    Set<Incompleteness.Cause> listed = Set.of(Incompleteness.Cause.UNMODELLED);
    return old.updated(
        current, incomplete().stream().map(Incompleteness::cause).allMatch(listed::contains));
  }

  private static <T> List<T> notIgnored(List<Entry<T>> entries) {
    return entries.stream()
        .filter(entry -> entry.standing() != Standing.IGNORED)
        .map(Entry::item)
        .toList();
  }
}
