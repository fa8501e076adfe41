package dev.augur.predictor.result;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.augur.predictor.result.UnitAccount.Standing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Every unit of a trace with what became of it, and every piece of work that was dropped.
 *
 * @param units those that went to the search in order of start, then what never did
 */
public record Account(List<UnitAccount> units, List<Shortfall> shortfalls) {
  /** For an analysis that searches nothing, as a check of the recorded run. */
  public static final Account NONE = new Account(List.of(), List.of());

  public Account {
    units = List.copyOf(units);
    shortfalls = List.copyOf(shortfalls);
  }

  public long count(Standing standing) {
    return units.stream().filter(unit -> unit.standing() == standing).count();
  }

  /** How many were left out for each reason. */
  public Map<String, Long> reasons() {
    return units.stream()
        .map(UnitAccount::reason)
        .filter(reason -> reason != null)
        .collect(groupingBy(reason -> reason, TreeMap::new, counting()));
  }

  /** The sum, as sentences for a report. */
  public List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (!units.isEmpty()) {
      sentences.add(
          Arrays.stream(Standing.values())
              .filter(standing -> count(standing) > 0)
              .map(standing -> count(standing) + " " + standing.label())
              .collect(joining(", ", "Units: ", ".")));
    }
    reasons()
        .forEach((reason, count) -> sentences.add("Left out (" + count + "): " + reason + "."));
    shortfalls.forEach(shortfall -> sentences.add(shortfall.describe() + "."));
    return sentences;
  }
}
