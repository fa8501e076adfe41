package dev.augur.predictor.explain;

import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Rank;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The races that one change to the code would remove.
 *
 * @param lead the one to show
 * @param variants none of a higher rank, and accepted by the user just if the lead is
 */
public record Cause(Race lead, List<Race> variants) {
  /** One stale read is shown against so many different rivals. */
  private static final int MOST_RIVALS = 4;

  /** How the user's baseline and rules treat a race. */
  private record Shelf(boolean known, boolean ignored) {}

  /**
   * The one rule by which races are grouped. Taken clearest first, a race is a new cause if it is
   * about something that no cause is about yet; otherwise it is a variant of the first that is.
   */
  public static List<Cause> allOf(Collection<Race> races, Acceptance acceptance) {
    List<Cause> causes = new ArrayList<>();
    Map<Shelf, Map<Topic, Cause>> shelves = new HashMap<>();
    Map<List<Object>, Integer> rivals = new HashMap<>();
    for (Race race : races.stream().sorted(Race.CLEAREST_FIRST).toList()) {
      CodeSite site = race.site();
      Shelf shelf = new Shelf(acceptance.known().test(site), acceptance.ignored().test(site));
      int earlier = rivals.merge(List.of(shelf, site.fingerprint()), 1, Integer::sum) - 1;
      Map<Topic, Cause> shown = shelves.computeIfAbsent(shelf, unused -> new HashMap<>());
      RaceIdentity identity = race.identity();
      Topic itself = new Topic(identity.parts(), List.of("itself"));
      Cause cause = shown.get(itself);
      if (cause == null && shown.keySet().containsAll(identity.topics())) {
        cause = shown.get(identity.topics().get(0));
      }
      if (cause == null && isPairOfChecks(race)) {
        cause =
            identity.topics().stream()
                .map(shown::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
      }
      if (cause == null) {
        cause = new Cause(race, new ArrayList<>());
        causes.add(cause);
        for (Topic topic : identity.topics()) {
          shown.putIfAbsent(topic, cause);
          shown.putIfAbsent(new Topic(topic.kindOfRow(), List.of()), cause);
        }
      } else if (earlier < MOST_RIVALS) {
        cause.variants.add(race);
      }
      shown.putIfAbsent(itself, cause);
    }
    return causes.stream()
        .map(cause -> new Cause(cause.lead, List.copyOf(cause.variants)))
        .toList();
  }

  /** A check that races by itself pairs with every other, and that is no news about those. */
  private static boolean isPairOfChecks(Race race) {
    return Cycles.isMixed(race.cycle())
        && race.judgement().bearings().stream()
            .allMatch(bearing -> bearing.use() == Bearing.Use.CHECKED);
  }

  /** The lead's site, with the columns of its tables that harmful variants are about. */
  CodeSite site() {
    CodeSite own = lead.site();
    Set<String> columns = new TreeSet<>(own.columns());
    variants.stream()
        .filter(variant -> variant.rank() == lead.rank() && variant.rank() != Rank.LOW)
        .map(Race::site)
        .filter(site -> own.tables().containsAll(site.tables()))
        .forEach(site -> columns.addAll(site.columns()));
    return new CodeSite(
        own.fingerprint(),
        own.formerFingerprints(),
        own.shapes(),
        own.tables(),
        List.copyOf(columns),
        own.keys(),
        own.callers());
  }

  Stream<Race> races() {
    return Stream.concat(Stream.of(lead), variants.stream());
  }
}
