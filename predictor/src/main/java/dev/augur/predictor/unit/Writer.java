package dev.augur.predictor.unit;

/** A writing transaction that looks for the reads which it acts on, as its rules see it. */
final class Writer {
  final Transaction transaction;
  final Sightings earlier;

  /** The conditions of the earlier statements that cleared a set of rows. */
  final Sightings cleared;

  Writer(Transaction transaction, Sightings earlier, Sightings cleared) {
    this.transaction = transaction;
    this.earlier = earlier;
    this.cleared = cleared;
  }

  Party party() {
    return transaction.party();
  }

  /** Whether no write has been found to act on the other transaction, nor is one in it. */
  boolean isSpare(Transaction other) {
    return !other.party().writes();
  }

  /** Whether the other transaction's request is the one that this connection served last. */
  boolean continues(Transaction other) {
    Transaction previous = transaction.predecessor;
    return previous != null && previous.party() == other.party();
  }
}
