package dev.augur.engine.store;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.value.Value;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement, ready to run.
 *
 * @param level of the transaction that it runs in
 * @param number becomes the {@link Row#writer} of the rows that it writes
 * @param preferred the rows to answer with where SQL leaves the choice open
 */
public record Call(
    Command command,
    List<Value> literals,
    IsolationLevel level,
    ServerValues serverValues,
    int number,
    Response.@Nullable Rows preferred) {
  public Call(
      Command command,
      List<Value> literals,
      IsolationLevel level,
      ServerValues serverValues,
      int number) {
    this(command, literals, level, serverValues, number, null);
  }

  /** A statement that steers its session. */
  public static Call of(Control control, IsolationLevel level) {
    return new Call(control, List.of(), level, ServerValues.recorded(0, 0), 0);
  }

  public Call withCommand(Command other) {
    return new Call(other, literals, level, serverValues, number, preferred);
  }

  public Call withLiterals(List<Value> other) {
    return new Call(command, other, level, serverValues, number, preferred);
  }

  public Call withLevel(IsolationLevel other) {
    return new Call(command, literals, other, serverValues, number, preferred);
  }

  public Call withPreferred(Response.@Nullable Rows other) {
    return new Call(command, literals, level, serverValues, number, other);
  }

  /** The same statement as sent by a twin, with its own number and server-made values. */
  public Call twin(int twinNumber) {
    return new Call(command, literals, level, serverValues.fresh(), twinNumber, preferred);
  }
}
