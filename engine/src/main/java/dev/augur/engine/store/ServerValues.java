package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Table;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the server makes up for one statement: the time, random values and keys. Each is made on
 * first use, and every later execution of the statement gets the same. Thread-safe.
 */
public final class ServerValues {
  private final long now;
  private final long firstGeneratedKey;
  private final int generation;
  private final @Nullable ServerValues original;
  private @Nullable Map<String, ServerMade> made;
  private @Nullable Table temporaryTable;
  private @Nullable RememberedAnswers answers;
  private SmallMap<KeyCounter, Keys> keys = SmallMap.empty();

  /** The keys that the statement has taken from one counter. */
  private static final class Keys {
    final int statement;
    long[] taken = new long[1];
    int count;

    Keys(int statement) {
      this.statement = statement;
    }

    void add(long key) {
      taken = count == taken.length ? Arrays.copyOf(taken, 2 * count) : taken;
      taken[count++] = key;
    }
  }

  private ServerValues(long now, long firstGeneratedKey, @Nullable ServerValues parent) {
    this.now = now;
    this.firstGeneratedKey = firstGeneratedKey;
    generation = parent == null ? 0 : parent.generation + 1;
    original = parent == null || parent.original == null ? parent : parent.original;
  }

  /**
   * The values of a recorded statement.
   *
   * @param now the server's {@code NOW(6)}, in microseconds since 1970 as if it were UTC
   * @param firstGeneratedKey as the server reported it, or 0 to use the table's counter
   */
  public static ServerValues recorded(long now, long firstGeneratedKey) {
    return new ServerValues(now, firstGeneratedKey, null);
  }

  /**
   * Values for a twin, at the same time but with other keys and random values. Two calls give the
   * same keys, so a second twin needs {@code fresh().fresh()}.
   */
  ServerValues fresh() {
    return new ServerValues(now, 0, this);
  }

  public long now() {
    return now;
  }

  long seed() {
    return now * 31 + generation;
  }

  synchronized ServerMade made(String name, Value guess) {
    if (made == null) {
      made = new HashMap<>(4);
    }
    return made.computeIfAbsent(name, unused -> new ServerMade(guess));
  }

  /** The first definition that the statement made, against which later statements are bound. */
  synchronized Table temporaryTable(Table created) {
    if (original != null) {
      return original.temporaryTable(created);
    }
    temporaryTable = temporaryTable == null ? created : temporaryTable;
    return temporaryTable;
  }

  /** Shared with the statement's twins. */
  synchronized RememberedAnswers answers() {
    if (answers == null) {
      answers = original == null ? new RememberedAnswers() : original.answers();
    }
    return answers;
  }

  long firstGeneratedKey() {
    return firstGeneratedKey;
  }

  /** Makes the statement known to the counter, whether or not it goes on to insert a row. */
  synchronized void enrol(KeyCounter counter) {
    if (keys.get(counter) == null) {
      keys = keys.with(counter, new Keys(counter.enrol()));
    }
  }

  /** The key that an earlier execution gave the row with this ordinal, or 0. */
  synchronized long taken(KeyCounter counter, int ordinal) {
    Keys own = keys.get(counter);
    return own != null && ordinal < own.count ? own.taken[ordinal] : 0;
  }

  /** Keeps the key of a row that has been inserted. */
  synchronized void take(KeyCounter counter, int ordinal, long key) {
    Keys own = requireNonNull(keys.get(counter));
    if (ordinal == own.count) {
      own.add(key);
    }
  }

  /** The key for a row that was not inserted before the counter was sealed. */
  synchronized long spare(KeyCounter counter, int ordinal) {
    Keys own = keys.get(counter);
    if (own == null) {
      own = new Keys(original == null ? -1 : original.statementOf(counter));
      keys = keys.with(counter, own);
    }
    while (own.count <= ordinal) {
      own.add(counter.spare(own.statement, generation, own.count));
    }
    return own.taken[ordinal];
  }

  private synchronized int statementOf(KeyCounter counter) {
    Keys own = keys.get(counter);
    return own == null ? -1 : own.statement;
  }
}
