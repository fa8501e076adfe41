package dev.augur.cli.report;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.policy.Standing;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.UnmodelledShape;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges what several analyses found, and merges it by fingerprint. */
record Entries(Report.Question question, List<Analysis> analyses, Policy policy) {
  /** For what a saved report's policy hid and the present one shows. */
  private static final Confirmation UNTRIED =
      Confirmation.of(
          Judgement.NOT_REPEATABLE, "It was not tried in the application. Confirm again.");

  List<Entry<Finding>> findings() {
    return merged(
        analysis -> analysis.result().findings().stream().map(one -> entry(analysis, one)),
        Finding::fingerprint,
        Comparator.comparing(Finding::rank));
  }

  List<Entry<Hazard>> hazards() {
    return merged(
        analysis -> analysis.result().hazards().stream().map(one -> entry(analysis, one)),
        hazard -> hazard.fingerprint() + hazard.kind(),
        Comparator.comparing(Hazard::kind));
  }

  List<Entry<UnmodelledShape>> unmodelled() {
    return merged(
        analysis ->
            analysis.result().unmodelled().stream()
                .map(
                    one ->
                        new Entry<>(
                            one, one.count(), List.of(analysis.trace()), policy.of(one), null)),
        UnmodelledShape::fingerprint,
        Comparator.comparingLong(UnmodelledShape::count).reversed());
  }

  private Entry<Finding> entry(Analysis analysis, Finding finding) {
    Confirmation worst =
        finding.withVariants().stream()
            .flatMap(one -> Stream.ofNullable(analysis.confirmations().get(one.fingerprint())))
            .min(Comparator.comparing(Confirmation::judgement))
            .orElse(null);
    return judged(analysis, finding, finding.count(), policy.of(finding), worst);
  }

  private Entry<Hazard> entry(Analysis analysis, Hazard hazard) {
    Confirmation confirmation = analysis.confirmations().get(hazard.fingerprint());
    return judged(analysis, hazard, hazard.count(), policy.of(hazard), confirmation);
  }

  private <T> Entry<T> judged(
      Analysis analysis, T item, long count, Standing predicted, @Nullable Confirmation given) {
    boolean isMissing = given == null && question == Report.Question.CONFIRM && predicted.isShown();
    Confirmation confirmation = isMissing ? UNTRIED : given;
    Standing standing =
        confirmation == null ? predicted : policy.after(predicted, confirmation.judgement());
    return new Entry<>(item, count, List.of(analysis.trace()), standing, confirmation);
  }

  /** Of the items with one key, the worst stands for all. */
  private <T> List<Entry<T>> merged(
      Function<Analysis, Stream<Entry<T>>> entries, Function<T, String> key, Comparator<T> order) {
    Comparator<Entry<T>> worstFirst =
        Comparator.<Entry<T>, Standing>comparing(Entry::standing)
            .thenComparing(Entry::judgement, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(Entry::item, order);
    Map<String, Entry<T>> merged = new LinkedHashMap<>();
    analyses.stream()
        .flatMap(entries)
        .forEachOrdered(
            entry ->
                merged.merge(
                    key.apply(entry.item()),
                    entry,
                    (old, next) -> sum(worstFirst.compare(next, old) < 0 ? next : old, old, next)));
    return merged.values().stream().sorted(worstFirst).toList();
  }

  private static <T> Entry<T> sum(Entry<T> worst, Entry<T> old, Entry<T> next) {
    return new Entry<>(
        worst.item(),
        old.count() + next.count(),
        Stream.concat(old.traces().stream(), next.traces().stream()).distinct().toList(),
        worst.standing(),
        worst.confirmation());
  }
}
