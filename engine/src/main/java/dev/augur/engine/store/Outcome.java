package dev.augur.engine.store;

import dev.augur.engine.schema.TableName;
import java.util.List;

/**
 * What running a statement did.
 *
 * @param writes in order, cascades included; none if the statement was undone
 * @param committed whether it committed a transaction: its own under autocommit, or an open one
 * @param redefined the tables that it created, dropped, emptied, renamed or altered
 */
public record Outcome(
    Result result,
    List<Read> reads,
    List<Change> writes,
    boolean committed,
    List<TableName> redefined) {
  private static final Outcome DONE = of(Result.OK, false);
  private static final Outcome COMMITTED = of(Result.OK, true);

  public Outcome(Result result, List<Read> reads, List<Change> writes, boolean committed) {
    this(result, reads, writes, committed, List.of());
  }

  /** Of a statement that steers its session. */
  static Outcome ok(boolean committed) {
    return committed ? COMMITTED : DONE;
  }

  static Outcome of(Result result, boolean committed) {
    return new Outcome(result, List.of(), List.of(), committed);
  }

  public boolean isBlocked() {
    return result instanceof Result.Blocked;
  }

  Outcome redefining(List<TableName> tables) {
    return new Outcome(result, reads, writes, committed, tables);
  }
}
