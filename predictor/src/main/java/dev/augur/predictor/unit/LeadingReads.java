package dev.augur.predictor.unit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The reads that a connection sends outside any transaction just before a write are what the write
 * acts on, whatever their data. The run of them begins after a pause, or where a query repeats. One
 * whose table the write's own request queries again is left out.
 */
final class LeadingReads {
  static final String ASSUMPTION =
      "A write is taken to be of one request with the reads just before it on its connection.";

  static final long LONGEST_PAUSE_MICROS = 5_000_000;

  private LeadingReads() {}

  static List<Transaction> of(Writer writer) {
    List<Transaction> reads = new ArrayList<>();
    Set<String> queries = new HashSet<>();
    Transaction next = writer.transaction;
    for (Transaction read = next.predecessor; read != null; read = next.predecessor) {
      if (!read.isBareRead()
          || read.isInSandbox()
          || read.isTestsOwn()
          || !read.mayShareRoute(writer.transaction)
          || read.test != next.test
          || !writer.isSpare(read)
          || (!reads.isEmpty() && next.began() - read.ended() > LONGEST_PAUSE_MICROS)
          || !queries.add(Stretches.code(read.first()))) {
        break;
      }
      if (!writer.party().repeats(read)) {
        reads.add(read);
      }
      next = read;
    }
    return reads;
  }
}
