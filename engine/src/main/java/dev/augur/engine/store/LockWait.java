package dev.augur.engine.store;

/** Abandons a statement that would have to wait. */
final class LockWait extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int holder;

  LockWait(int holder) {
    super(null, null, false, false);
    this.holder = holder;
  }
}
