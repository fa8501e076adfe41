package dev.augur.engine.value;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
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
  private final Consumer<Value> teachesOrigin;
  private @Nullable Map<Object, ServerMade> derived;

  public ServerMade(Value guess) {
    this(guess::current, truth -> {});
  }

  private ServerMade(Supplier<Value> guess, Consumer<Value> teachesOrigin) {
    this.guess = guess;
    this.teachesOrigin = teachesOrigin;
  }

  /** Takes note of what the server really made. */
  public void learn(Value truth) {
    learned = truth.current();
    teachesOrigin.accept(truth.current());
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
   * A value computed from this one, as a DATE column or {@code + INTERVAL} makes of NOW(). It does
   * not tell the original, so it is learned separately.
   *
   * @param how is equal for computations that give the same
   */
  public ServerMade derived(Object how, Supplier<Value> computation) {
    return derived(how, computation, truth -> {});
  }

  /** This value in another form, from which it can be learned. */
  public ServerMade converted(Object how, UnaryOperator<Value> there, UnaryOperator<Value> back) {
    return derived(how, () -> there.apply(current()), truth -> learn(back.apply(truth)));
  }

  private synchronized ServerMade derived(
      Object how, Supplier<Value> computation, Consumer<Value> teaches) {
    if (derived == null) {
      derived = new HashMap<>();
    }
    return derived.computeIfAbsent(how, unused -> new ServerMade(computation, teaches));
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
