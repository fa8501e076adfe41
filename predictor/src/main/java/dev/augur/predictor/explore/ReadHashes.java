package dev.augur.predictor.explore;

import dev.augur.engine.store.Read;
import dev.augur.predictor.conflict.Hashes;
import java.util.IdentityHashMap;
import java.util.List;

/** Hashes what a statement read. The store hands out a remembered answer's long list many times. */
final class ReadHashes {
  private static final int LONG = 64;
  private static final int MOST_REMEMBERED = 64;

  private final IdentityHashMap<List<Read>, Long> known = new IdentityHashMap<>(0);

  long of(List<Read> reads) {
    if (reads.size() < LONG) {
      return hash(reads);
    }
    if (known.size() == MOST_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(reads, ReadHashes::hash);
  }

  private static long hash(List<Read> reads) {
    long hash = 0;
    for (Read read : reads) {
      hash = Hashes.mix(hash, read.row().hashCode());
    }
    return hash;
  }
}
