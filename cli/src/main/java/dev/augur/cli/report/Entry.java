package dev.augur.cli.report;

import dev.augur.cli.policy.Standing;
import java.util.List;

/**
 * A finding, a hazard or an unmodelled shape, once for all the traces that hold it.
 *
 * @param count summed over those traces
 */
public record Entry<T>(T item, long count, List<String> traces, Standing standing) {
  public Entry {
    traces = List.copyOf(traces);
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
