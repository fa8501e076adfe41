package dev.augur.predictor.window;

import dev.augur.engine.sql.Control;
import dev.augur.engine.store.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A predicted run of some of a window's units. One without moves takes no part, and one whose moves
 * end inside a transaction commits there.
 *
 * @param moves in the order in which they run; at a portable level, transaction by transaction in
 *     commit order
 * @param left what {@link #end} gives, or null if that follows from the moves' writes
 */
public record Execution(Window window, List<Move> moves, @Nullable State left) {
  public Execution {
    moves = List.copyOf(moves);
  }

  public Execution(Window window, List<Move> moves) {
    this(window, moves, null);
  }

  /** The rows that it leaves. */
  public State end() {
    return left == null ? CommittedWrites.over(window.start(), moves) : left;
  }

  /** The units that take part, in the order in which they end. */
  public List<Integer> units() {
    List<Integer> units = new ArrayList<>();
    BitSet seen = new BitSet();
    for (int at = moves.size() - 1; at >= 0 && units.size() < window.size(); at--) {
      int unit = moves.get(at).unit();
      if (!seen.get(unit)) {
        seen.set(unit);
        units.add(unit);
      }
    }
    Collections.reverse(units);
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
