package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;

/** What the reader and the writer must agree on. */
final class TraceFormat {
  static final String NAME = "augur-trace";
  static final int VERSION = 2;
  static final int MAXIMUM_DEPTH = 32;

  /** JSON tools keep integers exact up to here, so larger ones are written as strings. */
  static final long LARGEST_EXACT_INTEGER = 1L << 53;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAXIMUM_DEPTH)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private TraceFormat() {}
}
