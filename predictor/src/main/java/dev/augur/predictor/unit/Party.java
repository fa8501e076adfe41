package dev.augur.predictor.unit;

import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Transactions that are taken to be one request so far, and what they have read and written. */
final class Party {
  final List<Transaction> transactions = new ArrayList<>(1);

  /** The assumptions that hold it together. Empty for a lone transaction. */
  final Set<String> reasons = new LinkedHashSet<>(0);

  /** When its first transaction began. */
  long began;

  // Each transaction begins as a party, so these are lists that it can share with a footprint.
  private List<TableName> queried = List.of();
  private List<TableName> written = List.of();

  Party(Transaction first) {
    transactions.add(first);
    began = first.began();
  }

  /** Takes in what one of its steps did. */
  void note(Step step) {
    if (step.writes()) {
      written = TableName.union(written, step.footprint().writes());
    } else {
      queried = TableName.union(queried, step.footprint().reads());
    }
  }

  void absorb(Party other) {
    transactions.addAll(other.transactions);
    began = Math.min(began, other.began);
    reasons.addAll(other.reasons);
    queried = TableName.union(queried, other.queried);
    written = TableName.union(written, other.written);
  }

  boolean writes() {
    return !written.isEmpty();
  }

  boolean queries() {
    return !queried.isEmpty();
  }

  boolean hasWritten(Table table) {
    return written.contains(table.name());
  }

  boolean hasQueried(Table table) {
    return queried.contains(table.name());
  }

  /** Whether it has queried for itself a table that the other transaction did. */
  boolean repeats(Transaction other) {
    return !Collections.disjoint(queried, other.tables());
  }
}
