package dev.augur.predictor.window;

import dev.augur.engine.sql.Control;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A predicted run of some of a window's units. One without moves takes no part, and one whose moves
 * end inside a transaction commits there.
 *
 * @param moves in the order in which they run; at a portable level, transaction by transaction in
 *     commit order
 */
public record Execution(Window window, List<Move> moves) {
  public Execution {
    moves = List.copyOf(moves);
  }

  /** The units that take part, in the order in which they end. */
  public List<Integer> units() {
    Set<Integer> units = new LinkedHashSet<>();
    for (Move move : moves) {
      units.remove(move.unit());
      units.add(move.unit());
    }
    return List.copyOf(units);
  }

  public List<Move> movesOf(int unit) {
    List<Move> own = new ArrayList<>();
    for (Move move : moves) {
      if (move.unit() == unit) {
        own.add(move);
      }
    }
    return own;
  }

  /** Whether no statement that reads or writes follows a changed response of its unit. */
  public boolean certain() {
    BitSet diverged = new BitSet();
    for (Move move : moves) {
      if (diverged.get(move.unit()) && !(move.call().command() instanceof Control)) {
        return false;
      }
      if (move.divergent()) {
        diverged.set(move.unit());
      }
    }
    return true;
  }
}
