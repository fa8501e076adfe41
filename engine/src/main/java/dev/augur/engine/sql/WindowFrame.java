package dev.augur.engine.sql;

/**
 * The rows of a partition that a window function sees.
 *
 * @param start relative to the current row; {@link #UNBOUNDED} or its negation for an end of the
 *     partition
 * @param withPeers whether rows that sort like the current one count as it, as under {@code RANGE}
 */
public record WindowFrame(long start, long end, boolean withPeers) {
  public static final long UNBOUNDED = Integer.MAX_VALUE;
  public static final WindowFrame DEFAULT = new WindowFrame(-UNBOUNDED, 0, true);
}
