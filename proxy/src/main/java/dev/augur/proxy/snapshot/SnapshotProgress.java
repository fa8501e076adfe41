package dev.augur.proxy.snapshot;

/** Hears how far a snapshot has come. */
public interface SnapshotProgress {
  /** The total is the server's estimate, which the rows done may pass. */
  void rows(long done, long estimatedTotal);
}
