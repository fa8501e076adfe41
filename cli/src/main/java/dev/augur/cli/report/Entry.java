package dev.augur.cli.report;

import dev.augur.cli.policy.Standing;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding, a hazard or an unmodelled shape, once for all the traces that hold it.
 *
 * @param count summed over those traces
 * @param confirmation what the application did, if it was asked
 */
public record Entry<T>(
    T item,
    long count,
    List<String> traces,
    Standing standing,
    @Nullable Confirmation confirmation) {
  public Entry {
    traces = List.copyOf(traces);
  }

  public @Nullable Judgement judgement() {
    return confirmation == null ? null : confirmation.judgement();
  }

  public boolean didNoHarm() {
    return judgement() == Judgement.NO_HARM_SEEN || judgement() == Judgement.PREVENTED;
  }

  public static <T> List<Entry<T>> shown(List<Entry<T>> entries) {
    return entries.stream().filter(entry -> entry.standing().isShown()).toList();
  }

  public static <T> List<Entry<T>> hidden(List<Entry<T>> entries) {
    return entries.stream().filter(entry -> !entry.standing().isShown()).toList();
  }

  public static <T> List<Entry<T>> with(List<Entry<T>> entries, Standing standing) {
    return entries.stream().filter(entry -> entry.standing() == standing).toList();
  }

  static long count(List<? extends Entry<?>> entries, Standing standing) {
    return entries.stream().filter(entry -> entry.standing() == standing).count();
  }
}
