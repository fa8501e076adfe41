package dev.augur.engine.value;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What NOW(), UUID() or RAND() gave: a guess, until the recording reveals the truth. It is equal
 * only to itself, and every operation uses {@link #current}.
 */
public final class ServerMade implements Value {
  private final Supplier<Value> guess;
  private volatile @Nullable Value learned;
  private @Nullable Map<SqlType, ServerMade> conversions;

  public ServerMade(Value guess) {
    this(guess::current);
  }

  private ServerMade(Supplier<Value> guess) {
    this.guess = guess;
  }

  /** Takes note of what the server really made. */
  public void learn(Value truth) {
    learned = truth.current();
  }

  public boolean isLearned() {
    return learned != null;
  }

  @Override
  public Value current() {
    Value truth = learned;
    return truth == null ? guess.get() : truth;
  }

  /**
   * This value in a column that changes it, as DATE changes NOW(). What is read from that column
   * does not tell the original, so it is learned separately.
   */
  synchronized ServerMade storedAs(SqlType type, UnaryOperator<Value> conversion) {
    if (conversions == null) {
      conversions = new HashMap<>();
    }
    return conversions.computeIfAbsent(
        type, unused -> new ServerMade(() -> conversion.apply(current())));
  }

  @Override
  public boolean isNull() {
    return current().isNull();
  }

  @Override
  public String text() {
    return current().text();
  }

  @Override
  public BigDecimal toDecimal() {
    return current().toDecimal();
  }

  @Override
  public long toLong() {
    return current().toLong();
  }

  @Override
  public byte[] toBytes() {
    return current().toBytes();
  }

  @Override
  public String sql() {
    return current().sql();
  }

  @Override
  public String toString() {
    return sql();
  }
}
