package dev.augur.confirm.race;

import dev.augur.confirm.copy.Gist;
import dev.augur.proxy.steer.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One action while it is performed. The {@link Switchboard}'s lock guards it. */
final class Performer {
  final Action action;
  final List<Sent> sent = new ArrayList<>();

  /** The connections on which the server has yet to answer it. */
  final Set<Line> awaited = new HashSet<>();

  /** The connections on which the proxy holds a statement of it, or an answer to it. */
  final Set<Line> held = new HashSet<>();

  /** The connections on which it waited for a lock when it lost its turn. */
  final Set<Line> blocked = new HashSet<>();

  final Map<String, Integer> occurrences = new HashMap<>();
  Stint.@Nullable Point until;
  boolean started;
  boolean paused;
  boolean strayed;
  Performance.Wait waited = Performance.Wait.NONE;
  @Nullable Status status;
  @Nullable RuntimeException failure;

  /** Rises with everything that it does, so that silence can be told. */
  long signsOfLife;

  Performer(Action action) {
    this.action = action;
  }

  Stint.Point next(Gist gist) {
    return new Stint.Point(gist.shape(), occurrences.getOrDefault(gist.shape(), 0) + 1);
  }

  boolean hasAnswered() {
    return status != null || failure != null;
  }
}
