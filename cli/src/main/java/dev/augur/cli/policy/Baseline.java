package dev.augur.cli.policy;

import dev.augur.predictor.result.CodeSite;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a team has seen and accepted, so that only new races fail its builds. */
public record Baseline(List<IgnoreRule> rules, SortedMap<Key, Remarks> entries) {
  public static final Baseline EMPTY = new Baseline(List.of(), new TreeMap<>());

  public Baseline {
    rules = List.copyOf(rules);
    entries = Collections.unmodifiableSortedMap(new TreeMap<>(entries));
  }

  /** Kept apart, so that an accepted hazard does not hide a finding at the same code site. */
  public enum Section {
    FINDINGS,
    HAZARDS,
    UNMODELLED
  }

  /** What an entry accepts. */
  public record Key(Section section, String fingerprint) implements Comparable<Key> {
    private static final Comparator<Key> ORDER =
        Comparator.comparing(Key::section).thenComparing(Key::fingerprint);

    @Override
    public int compareTo(Key other) {
      return ORDER.compare(this, other);
    }
  }

  /**
   * For people only.
   *
   * @param about Augur's description, which holds no recorded rows
   * @param note the user's own, which updates keep
   */
  public record Remarks(String about, @Nullable String note) {}

  boolean holds(Section section, String fingerprint) {
    return entries.containsKey(new Key(section, fingerprint));
  }

  /** Under its fingerprint, or under one that version 1 gave it. */
  boolean holds(Section section, CodeSite site) {
    return holds(section, site.fingerprint())
        || site.formerFingerprints().stream().anyMatch(former -> holds(section, former));
  }

  /**
   * Something that a run shows.
   *
   * @param former the fingerprints that version 1 gave it
   */
  public record Occurrence(Key key, List<String> former, String about) {}

  /**
   * A baseline that accepts what occurs now. An entry of version 1 moves to its race's new
   * fingerprint, with its note.
   *
   * @param complete whether the search finished; if not, an entry may be absent only because its
   *     race was not reached, so it stays
   */
  public Baseline updated(List<Occurrence> current, boolean complete) {
    Map<Key, Remarks> next = complete ? new TreeMap<>() : new TreeMap<>(entries);
    current.forEach(one -> keys(one).forEach(next::remove));
    for (Occurrence one : current) {
      String notes =
          keys(one)
              .flatMap(key -> Stream.ofNullable(entries.get(key)))
              .flatMap(old -> Stream.ofNullable(old.note()))
              .distinct()
              .collect(Collectors.joining("; "));
      next.putIfAbsent(one.key(), new Remarks(one.about(), notes.isEmpty() ? null : notes));
    }
    return new Baseline(rules, new TreeMap<>(next));
  }

  private static Stream<Key> keys(Occurrence one) {
    return Stream.concat(
        Stream.of(one.key()), one.former().stream().map(old -> new Key(one.key().section(), old)));
  }
}
