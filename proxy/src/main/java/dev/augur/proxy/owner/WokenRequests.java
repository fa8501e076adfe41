package dev.augur.proxy.owner;

import dev.augur.proxy.http.Turn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An overtaken request that answers while a later one runs has woken up. What its connection sent
 * meanwhile is its own, if the later request has another connection.
 */
final class WokenRequests {
  private WokenRequests() {}

  static void apply(List<Sighting> sightings) {
    Map<Turn, Set<Integer>> sessions = new HashMap<>();
    for (Sighting sighting : sightings) {
      if (sighting.owner != null) {
        sessions.computeIfAbsent(sighting.owner, turn -> new HashSet<>()).add(sighting.session);
      }
    }
    for (Sighting sighting : sightings) {
      Turn later = sighting.owner;
      Turn earlier = sighting.previous == null ? null : sighting.previous.owner;
      if (later != null
          && earlier != null
          && earlier != later
          && earlier.isOpenAt(sighting.sent)
          && later.isOpenAt(earlier.ended())
          && sessions.getOrDefault(later, Set.of()).size() > 1) {
        sighting.owner = earlier;
      }
    }
  }
}
