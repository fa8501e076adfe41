package dev.augur.confirm.race;

import dev.augur.confirm.compare.Residue;
import java.util.List;

/**
 * How some actions ended, and the rows that they left.
 *
 * @param performances in their serial order, or for a race by lane
 */
public record Ending(List<Performance> performances, Residue residue) {
  /** The kinds of writes that took effect, whoever made them. */
  List<String> path() {
    return performances.stream()
        .flatMap(performance -> performance.sent().stream())
        .filter(Sent::tookEffect)
        .map(sent -> sent.gist().shape())
        .sorted()
        .toList();
  }

  List<Status.Kind> kinds() {
    return performances.stream().map(performance -> performance.status().kind()).toList();
  }
}
