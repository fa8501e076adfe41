package dev.augur.engine.evaluate;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;

/** What the evaluator needs from a store and a session. Any method may throw to end a statement. */
public interface Environment {
  /**
   * Visits each row in the scan's ranges that {@link Scan#matches}, in the order of the index and
   * then of the clustered key, or in the reverse of that order.
   */
  void scan(Scan scan, RowVisitor visitor);

  /** The best guess at the statement's {@code NOW(6)}. */
  Value now();

  /** A number that differs from statement to statement, but not between runs of one. */
  long seed();

  /**
   * The value that the server makes for a call such as {@code UUID()}: every run of the statement
   * must get the same one for the same name.
   *
   * @param name says which call of the statement this is
   */
  Value serverMade(String name, SqlType type, Value guess);

  Value call(SessionFunction function, Value[] arguments);

  /** The next value of a sequence. Every run of the statement must get the same ones. */
  Value draw(TableName sequence);

  /** A user variable, or NULL. The name is in lower case and has no {@code @}. */
  Value variable(String name);

  void setVariable(String name, Value value);
}
