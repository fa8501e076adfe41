package dev.augur.benchmarks.workload;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Map;

/** A row of a response: its cells by label, without those that are NULL. */
record ResponseRow(Map<String, String> cells) {
  String text(String label) {
    return requireNonNull(cells.get(label), label);
  }

  int integer(String label) {
    return decimal(label).intValueExact();
  }

  /** NULL, which is the sum of no rows, counts as 0. */
  BigDecimal decimal(String label) {
    return new BigDecimal(cells.getOrDefault(label, "0"));
  }
}
