package dev.augur.predictor.unit;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A writing transaction that looks for the reads which it acts on, as its rules see it. */
final class Writer {
  final Transaction transaction;
  final Sightings earlier;

  /** The conditions of the earlier statements that cleared a set of rows. */
  final Sightings cleared;

  private final Function<Transaction, Party> parties;
  private final Function<Transaction, @Nullable Transaction> predecessors;

  /** The predecessor of a transaction is the one before it on its connection that used tables. */
  Writer(
      Transaction transaction,
      Sightings earlier,
      Sightings cleared,
      Function<Transaction, Party> parties,
      Function<Transaction, @Nullable Transaction> predecessors) {
    this.transaction = transaction;
    this.earlier = earlier;
    this.cleared = cleared;
    this.parties = parties;
    this.predecessors = predecessors;
  }

  Party party() {
    return parties.apply(transaction);
  }

  Party partyOf(Transaction other) {
    return parties.apply(other);
  }

  @Nullable Transaction before(Transaction other) {
    return predecessors.apply(other);
  }

  /** Whether no write has been found to act on the other transaction, nor is one in it. */
  boolean isSpare(Transaction other) {
    return !partyOf(other).writes();
  }

  /** Whether the other transaction's request is the one that this connection served last. */
  boolean continues(Transaction other) {
    Transaction previous = before(transaction);
    return previous != null && partyOf(previous) == partyOf(other);
  }
}
