package dev.augur.engine.evaluate;

/** Receives the rows of a scan. It may start other scans, of the same table too. */
public interface RowVisitor {
  /** Returns false to end the scan, which then locks nothing beyond this row. */
  boolean visit(Row row);
}
