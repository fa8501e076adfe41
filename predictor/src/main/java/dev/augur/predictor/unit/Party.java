package dev.augur.predictor.unit;

import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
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

  private final Set<TableName> queried = new HashSet<>(0);
  private final Set<TableName> written = new HashSet<>(0);

  Party(Transaction first) {
    transactions.add(first);
    began = first.began();
  }

  /** Takes in what one of its steps did. */
  void note(Step step) {
    if (step.writes()) {
      written.addAll(step.footprint().writes());
    } else {
      queried.addAll(step.footprint().reads());
    }
  }

  void absorb(Party other) {
    transactions.addAll(other.transactions);
    began = Math.min(began, other.began);
    reasons.addAll(other.reasons);
    queried.addAll(other.queried);
    written.addAll(other.written);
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
    return other.has(step -> !Collections.disjoint(queried, step.footprint().reads()));
  }
}
