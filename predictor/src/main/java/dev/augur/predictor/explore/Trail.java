package dev.augur.predictor.explore;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs of moves, latest first. Immutable, so that schedules share the moves that they begin with.
 */
final class Trail {
  static final Trail EMPTY = new Trail(List.of(), -1, null);

  private final List<Move> latest;
  private final int position;
  private final int depth;
  private final @Nullable Trail earlier;

  /** Further back, at distances that make a search take logarithmic time (Myers' stack). */
  private final Trail jump;

  private Trail(List<Move> latest, int position, @Nullable Trail earlier) {
    this.latest = latest;
    this.position = position;
    this.earlier = earlier;
    if (earlier == null) {
      depth = 0;
      jump = this;
    } else {
      depth = earlier.depth + 1;
      Trail far = earlier.jump;
      jump = earlier.depth - far.depth == far.depth - far.jump.depth ? far.jump : earlier;
    }
  }

  /** With more moves, the first of which is at {@code start} in its unit. */
  Trail then(List<Move> moves, int start) {
    return new Trail(moves, start, this);
  }

  Trail withoutLatest() {
    return requireNonNull(earlier);
  }

  Move last() {
    return latest.get(latest.size() - 1);
  }

  /** In the trail of one unit, the move at a position that it has passed. */
  Move at(int wanted) {
    Trail trail = this;
    while (trail.position > wanted) {
      trail = trail.jump.position > wanted ? trail.jump : requireNonNull(trail.earlier);
    }
    return trail.latest.get(wanted - trail.position);
  }

  /** Earliest first. */
  List<Move> moves() {
    List<Move> moves = new ArrayList<>();
    for (Trail trail = this; trail != null; trail = trail.earlier) {
      for (int at = trail.latest.size() - 1; at >= 0; at--) {
        moves.add(trail.latest.get(at));
      }
    }
    Collections.reverse(moves);
    return moves;
  }
}
