package dev.augur.predictor.result;

/** How much a finding matters, most first. */
public enum Rank {
  /** Stored data goes wrong. */
  HIGH,
  /** Two units pass a check that lets only one through, and both act on it. */
  MEDIUM,
  /** Nothing shows harm. */
  LOW
}
