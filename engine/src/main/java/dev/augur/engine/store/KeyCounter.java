package dev.augur.engine.store;

/**
 * A table's auto-increment counter, or its source of hidden row ids. As on the server it is outside
 * any transaction, so all states of a table share one. Thread-safe.
 *
 * <p>While the recording is rerun it counts as the server does. Once sealed it has seen every key
 * of the trace and every statement that inserts. Further keys are then a function of who asks, so
 * they depend neither on the order in which windows are searched nor on threads.
 */
final class KeyCounter {
  /** Statements, their twins and their twins' twins each have a lane. Strangers share the last. */
  private static final int LANES = 4;

  private long highest;
  private int statements;
  private long strangers;

  KeyCounter(long next) {
    highest = Math.max(0, next - 1);
  }

  synchronized long next() {
    return highest + 1;
  }

  synchronized void passed(long key) {
    highest = Math.max(highest, key);
  }

  synchronized int enrol() {
    return statements++;
  }

  /** A key above all of the trace's, which no other arguments give. */
  synchronized long spare(int statement, int generation, int ordinal) {
    long width = Math.max(1, statements);
    if (statement >= 0 && generation < LANES - 1) {
      return highest + 1 + statement + width * ((long) ordinal * LANES + generation);
    }
    long stranger = strangers++;
    return highest + 1 + stranger % width + width * (stranger / width * LANES + LANES - 1);
  }
}
