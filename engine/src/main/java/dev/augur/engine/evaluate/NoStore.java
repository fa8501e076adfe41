package dev.augur.engine.evaluate;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;

/** The environment of an evaluator that sees only the rows that it is given. */
final class NoStore implements Environment {
  @Override
  public void scan(Scan scan, RowVisitor visitor) {
    throw refusal();
  }

  @Override
  public Value now() {
    throw refusal();
  }

  @Override
  public long seed() {
    throw refusal();
  }

  @Override
  public Value serverMade(String name, SqlType type, Value guess) {
    throw refusal();
  }

  @Override
  public Value call(SessionFunction function, Value[] arguments) {
    throw refusal();
  }

  @Override
  public Value draw(TableName sequence) {
    throw refusal();
  }

  @Override
  public Value variable(String name) {
    throw refusal();
  }

  @Override
  public void setVariable(String name, Value value) {
    throw refusal();
  }

  private static NotModelled refusal() {
    return new NotModelled("an expression that depends on more than its row");
  }
}
