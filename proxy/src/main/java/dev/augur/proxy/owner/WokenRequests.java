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

  static void apply(List<SeenStatement> statements) {
    Map<Turn, Set<Integer>> sessions = new HashMap<>();
    for (SeenStatement seen : statements) {
      if (seen.owner != null) {
        sessions.computeIfAbsent(seen.owner, turn -> new HashSet<>()).add(seen.session);
      }
    }
    for (SeenStatement seen : statements) {
      Turn later = seen.owner;
      Turn earlier = seen.previous == null ? null : seen.previous.owner;
      if (later != null
          && earlier != null
          && earlier != later
          && earlier.isOpenAt(seen.sent)
          && later.isOpenAt(earlier.ended())
          && sessions.getOrDefault(later, Set.of()).size() > 1) {
        seen.owner = earlier;
      }
    }
  }
}
